//! JSON read in place: strings borrow from the line, and fields that nobody needs are skipped.

use std::borrow::Cow;
use std::fmt;
use std::marker::PhantomData;
use std::ops::Deref;
use std::str::FromStr;

use jiff::Timestamp;
use serde::de::value::MapAccessDeserializer;
use serde::de::{self, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::Value;
use serde_json::value::RawValue;

/// A string that is copied only when it holds an escape.
#[derive(Debug, Default, Clone, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(transparent)]
pub struct Text<'a>(#[serde(borrow)] pub Cow<'a, str>);

impl Deref for Text<'_> {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

/// A field whose form varies. Numbers, booleans and null are `Other`.
#[derive(Debug, Default)]
pub enum Varied<'a, Object, Item = IgnoredAny> {
    Text(Text<'a>),
    Object(Object),
    List(Vec<Item>),
    #[default]
    Other,
}

impl<Object, Item> Varied<'_, Object, Item> {
    pub fn object(&self) -> Option<&Object> {
        if let Self::Object(object) = self { Some(object) } else { None }
    }

    pub fn list(&self) -> &[Item] {
        if let Self::List(items) = self { items } else { &[] }
    }
}

/// A message's content: one string, or a list of blocks.
pub type Content<'a, Block = TextBlock<'a>> = Varied<'a, IgnoredAny, Block>;

pub trait Block {
    fn text(&self) -> Option<&str>;
}

#[derive(Debug, Deserialize)]
pub struct TextBlock<'a> {
    #[serde(borrow)]
    text: Option<Text<'a>>,
}

impl Block for TextBlock<'_> {
    fn text(&self) -> Option<&str> {
        self.text.as_deref()
    }
}

impl<Object, Item: Block> Varied<'_, Object, Item> {
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        let whole = if let Self::Text(text) = self { Some(&**text) } else { None };
        whole.into_iter().chain(self.list().iter().filter_map(Block::text))
    }

    pub fn text(&self) -> Cow<'_, str> {
        let mut texts = self.texts();
        let first = Cow::Borrowed(texts.next().unwrap_or_default());
        texts.fold(first, |joined, text| joined + "\n" + text)
    }
}

/// A field that was set aside unread, if it has the expected form.
pub fn field<'a, T: Deserialize<'a>>(raw: Option<&'a RawValue>) -> Option<T> {
    serde_json::from_str(raw?.get()).ok()
}

/// The JSON of a field that was set aside unread; empty if it is absent.
pub fn raw(field: Option<&RawValue>) -> &str {
    field.map_or("", RawValue::get)
}

/// A count that a model may have written as `"40"` or `40.0`.
pub fn count<T: FromStr>(raw: Option<&RawValue>) -> Option<T> {
    let number = raw?.get().trim_matches('"');
    number.strip_suffix(".0").unwrap_or(number).parse().ok()
}

/// A number of tokens. An odd one counts as none, rather than costing its record.
#[derive(Default, Clone, Copy)]
pub struct Tally(pub u64);

impl<'de> Deserialize<'de> for Tally {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self(count(Some(Deserialize::deserialize(deserializer)?)).unwrap_or(0)))
    }
}

pub fn time(text: Option<&str>) -> Option<Timestamp> {
    text?.parse().ok()
}

/// A tool's arguments, laid out for reading.
pub fn pretty(json: &str) -> String {
    serde_json::from_str::<Value>(json)
        .map_or_else(|_| json.to_owned(), |value| format!("{value:#}"))
}

impl<'de: 'a, 'a, Object, Item> Deserialize<'de> for Varied<'a, Object, Item>
where
    Object: Deserialize<'de>,
    Item: Deserialize<'de>,
{
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(AnyForm(PhantomData))
    }
}

/// `#[serde(untagged)]` would do, but it copies the whole value first.
struct AnyForm<T>(PhantomData<T>);

impl<'de: 'a, 'a, Object, Item> Visitor<'de> for AnyForm<Varied<'a, Object, Item>>
where
    Object: Deserialize<'de>,
    Item: Deserialize<'de>,
{
    type Value = Varied<'a, Object, Item>;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("any JSON value")
    }

    fn visit_borrowed_str<E: de::Error>(self, text: &'de str) -> Result<Self::Value, E> {
        Ok(Varied::Text(Text(Cow::Borrowed(text))))
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Self::Value, E> {
        Ok(Varied::Text(Text(Cow::Owned(text.to_owned()))))
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Self::Value, A::Error> {
        Object::deserialize(MapAccessDeserializer::new(map)).map(Varied::Object)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut seq: A) -> Result<Self::Value, A::Error> {
        let mut items = Vec::with_capacity(1);
        while let Some(item) = seq.next_element()? {
            items.push(item);
        }
        Ok(Varied::List(items))
    }

    fn visit_unit<E: de::Error>(self) -> Result<Self::Value, E> {
        Ok(Varied::Other)
    }

    fn visit_bool<E: de::Error>(self, _: bool) -> Result<Self::Value, E> {
        Ok(Varied::Other)
    }

    fn visit_i64<E: de::Error>(self, _: i64) -> Result<Self::Value, E> {
        Ok(Varied::Other)
    }

    fn visit_u64<E: de::Error>(self, _: u64) -> Result<Self::Value, E> {
        Ok(Varied::Other)
    }

    fn visit_f64<E: de::Error>(self, _: f64) -> Result<Self::Value, E> {
        Ok(Varied::Other)
    }
}
