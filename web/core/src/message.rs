//! Something to tell the user, in no language yet.

use std::collections::BTreeMap;
use std::fmt::Display;

use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::JsValue;

/// A refusal is thrown as its message.
pub type Result<T> = std::result::Result<T, Message>;

/// A key of the files in `web/src/locales`, and what goes into its gaps.
#[derive(Debug, Serialize, Tsify)]
pub struct Message {
    key: String,
    #[tsify(type = "Record<string, string | number | Message[]>")]
    args: BTreeMap<&'static str, Argument>,
}

#[derive(Debug, Serialize)]
#[serde(untagged)]
enum Argument {
    Text(String),
    Number(usize),
    List(Vec<Message>),
}

impl Message {
    pub fn new(key: impl Into<String>) -> Self {
        Self {
            key: key.into(),
            args: BTreeMap::new(),
        }
    }

    /// The core's own English, for what is too rare to have a key.
    pub fn english(text: impl Display) -> Self {
        Self::new("english").text("text", text)
    }

    pub fn text(self, name: &'static str, text: impl Display) -> Self {
        self.with(name, Argument::Text(text.to_string()))
    }

    pub fn number(self, name: &'static str, number: usize) -> Self {
        self.with(name, Argument::Number(number))
    }

    pub fn part(self, name: &'static str, part: impl Into<Self>) -> Self {
        self.list(name, vec![part.into()])
    }

    pub fn list(self, name: &'static str, parts: Vec<Self>) -> Self {
        self.with(name, Argument::List(parts))
    }

    /// Its words, from the page's function `say`.
    pub fn said_by(self, say: &js_sys::Function) -> String {
        let words = say.call1(&JsValue::NULL, &self.into()).ok();
        words.and_then(|words| words.as_string()).unwrap_or_default()
    }

    fn with(mut self, name: &'static str, argument: Argument) -> Self {
        self.args.insert(name, argument);
        self
    }
}

impl From<Message> for JsValue {
    fn from(message: Message) -> Self {
        message.into_ts().map_or(Self::NULL, Into::into)
    }
}

impl From<tsify::Error> for Message {
    fn from(error: tsify::Error) -> Self {
        Self::english(error)
    }
}

/// A value on its way to the page.
pub fn send<T: Tsify + Serialize>(value: T) -> Result<Ts<T>> {
    Ok(value.into_ts()?)
}

pub fn send_all<T: Tsify + Serialize>(values: impl IntoIterator<Item = T>) -> Result<Vec<Ts<T>>> {
    values.into_iter().map(send).collect()
}
