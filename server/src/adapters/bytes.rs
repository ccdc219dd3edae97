//! The bytes of a log file, plain or packed with zstd, from any offset.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

use super::Fault;
use crate::surrogates::mend_surrogates;

/// Real logs unpack to about ten times their size.
const UNPACKED_ALLOWANCE: u64 = 256_000_000;
const UNPACKED_RATIO: u64 = 1000;

pub struct LogBytes {
    stream: Stream,
    /// Kept for a packed file only.
    offset: u64,
}

enum Stream {
    Plain { file: File, length: u64 },
    Packed { decoder: Box<dyn Read + Send>, limit: u64 },
}

impl LogBytes {
    pub fn open(path: &Path) -> Result<Self, Fault> {
        // Asked before opening, because opening a FIFO blocks.
        let metadata = fs::metadata(path)?;
        if !metadata.is_file() {
            return Err(if metadata.is_dir() { Fault::Folder } else { Fault::Special });
        }
        let mut file = File::open(path)?;
        let mut magic = Vec::new();
        (&file).take(4).read_to_end(&mut magic)?;
        file.rewind()?;
        // A frame of data, or one to be skipped, with which pzstd begins.
        let is_zstd =
            matches!(magic[..], [0x28, 0xB5, 0x2F, 0xFD] | [0x50..=0x5F, 0x2A, 0x4D, 0x18]);
        let stream = if is_zstd {
            let limit = UNPACKED_ALLOWANCE + UNPACKED_RATIO * metadata.len();
            Stream::Packed { decoder: Box::new(zstd::Decoder::new(file)?), limit }
        } else {
            Stream::Plain { file, length: metadata.len() }
        };
        Ok(Self { stream, offset: 0 })
    }

    /// Unknown for a packed file.
    pub fn length(&self) -> Option<u64> {
        if let Stream::Plain { length, .. } = self.stream { Some(length) } else { None }
    }

    /// Appends up to `most` bytes, and fewer only at the end.
    pub fn read_into(&mut self, buffer: &mut Vec<u8>, most: usize) -> io::Result<usize> {
        // A `File` fills spare capacity as it is; through our own `Read` it is zeroed first.
        let Stream::Plain { file, .. } = &mut self.stream else {
            return self.take(most as u64).read_to_end(buffer);
        };
        file.take(most as u64).read_to_end(buffer)
    }

    pub fn skip_to(&mut self, offset: u64) -> io::Result<()> {
        if let Stream::Plain { file, .. } = &mut self.stream {
            file.seek(SeekFrom::Start(offset))?;
        } else {
            let distance = offset.saturating_sub(self.offset);
            io::copy(&mut self.take(distance), &mut io::sink())?;
        }
        Ok(())
    }
}

impl Read for LogBytes {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = match &mut self.stream {
            Stream::Plain { file, .. } => file.read(buffer)?,
            Stream::Packed { limit, .. } if self.offset > *limit => {
                return Err(io::Error::other(Fault::UnpacksTooLarge { limit: *limit }));
            }
            // An archive that was cut short ends like a log that was.
            Stream::Packed { decoder, .. } => match decoder.read(buffer) {
                Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => 0,
                outcome => outcome?,
            },
        };
        self.offset += count as u64;
        Ok(count)
    }
}

/// Bytes as text that serde_json will take.
pub fn json_text(bytes: &[u8]) -> Cow<'_, str> {
    mend_surrogates(encoding_rs::UTF_8.decode_with_bom_removal(bytes).0)
}
