//! The lengths of files.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use rayon::prelude::*;

use super::Listing;
use crate::confine::file_inside;

const BLOCK_BYTES: usize = 64 << 10;
/// The lines of a longer file are estimated from this much of it.
const MAX_COUNTED_BYTES: u64 = 8 << 20;
/// Git too calls a file binary when it finds a zero byte this early.
const SNIFFED_BYTES: usize = 8000;

/// A binary or unreadable file has no lines.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Size {
    pub lines: u32,
    pub bytes: u64,
}

impl Size {
    /// `file` is a regular file: opening a FIFO would wait for its writer.
    pub fn of(file: &Path) -> Self {
        measure(file, MAX_COUNTED_BYTES, &mut vec![0; BLOCK_BYTES]).unwrap_or_default()
    }
}

pub fn sizes(listing: &Listing) -> Vec<Size> {
    // A tree too large to list, such as a home folder, is also too large to read.
    let most = if listing.truncated { BLOCK_BYTES as u64 } else { MAX_COUNTED_BYTES };
    let size = |block: &mut Vec<u8>, path: &String| {
        let file = if listing.links.contains(path) {
            file_inside(&listing.root, path).ok()
        } else {
            Some(listing.root.join(path))
        };
        file.and_then(|file| measure(&file, most, block).ok()).unwrap_or_default()
    };
    listing.files.par_iter().map_init(|| vec![0; BLOCK_BYTES], size).collect()
}

fn measure(file: &Path, most: u64, block: &mut [u8]) -> io::Result<Size> {
    let mut file = File::open(file)?;
    let bytes = file.metadata()?.len();
    let (mut counted, mut breaks, mut ends_open) = (0, 0, false);
    let mut line_feed: &[u8] = b"\n";
    // Trusting the length saves a last read, and never reads the endless "empty" files of /proc.
    while counted < bytes.min(most) {
        let length = file.read(block)?;
        let text = &block[..length];
        match text {
            [] => break,
            _ if counted > 0 => {}
            // The byte-order marks of UTF-16.
            [0xff, 0xfe, ..] => line_feed = b"\n\0",
            [0xfe, 0xff, ..] => line_feed = b"\0\n",
            _ if memchr::memchr(0, &text[..length.min(SNIFFED_BYTES)]).is_some() => {
                return Ok(Size { lines: 0, bytes });
            }
            _ => {}
        }
        breaks += match line_feed {
            &[byte] => memchr::memchr_iter(byte, text).count(),
            pair => text.chunks_exact(2).filter(|unit| *unit == pair).count(),
        } as u64;
        counted += length as u64;
        ends_open = !text.ends_with(line_feed);
    }
    let lines = if counted >= most && counted < bytes {
        (breaks.saturating_mul(bytes) / counted).max(1)
    } else {
        breaks + u64::from(ends_open)
    };
    Ok(Size { lines: lines.try_into().unwrap_or(u32::MAX), bytes })
}
