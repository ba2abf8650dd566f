//! The names of players, events and the like, each kept once.

use std::collections::HashMap;

use unicode_normalization::char::decompose_compatible;

/// Stands for one text of a [`Names`].
#[derive(Clone, Copy, Debug)]
pub(super) struct Name(u32);

/// A text, beside the form in which it is searched.
#[derive(Clone, Debug)]
pub(super) struct Text {
    pub written: Box<str>,
    pub folded: Box<str>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Names {
    texts: Vec<Text>,
    known: HashMap<String, Name>,
}

/// The names that hold some text.
pub(super) struct NameSet(Vec<bool>);

/// The text in lower case and without accents, with single spaces between its words.
pub(crate) fn folded(text: &str) -> String {
    let mut plain = String::new();
    for letter in text.to_lowercase().chars() {
        // Other scripts stay, since names that only sound alike would else be confused.
        let is_latin = matches!(letter, '\u{c0}'..='\u{36f}' | '\u{1e00}'..='\u{1eff}' | '’' | '\u{ff01}'..='\u{ff5e}');
        if is_latin {
            decompose_compatible(letter, |part| push_plain(&mut plain, part));
        } else {
            plain.push(letter);
        }
    }
    plain.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Leaves out an accent, and spells the letters that Unicode does not take apart. The tables of `deunicode` would do
/// it too, but they would add over 100 KB to the browser's download.
fn push_plain(plain: &mut String, part: char) {
    plain.push_str(match part {
        '\u{300}'..='\u{36f}' => "",
        '’' | 'ʻ' | 'ʼ' => "'",
        'æ' => "ae",
        'đ' | 'ð' => "d",
        'ħ' => "h",
        'ı' => "i",
        'ł' => "l",
        'ø' => "o",
        'œ' => "oe",
        'ß' => "ss",
        'þ' => "th",
        _ => return plain.push(part),
    });
}

impl Text {
    pub fn new(text: &str) -> Self {
        Self {
            written: text.into(),
            folded: folded(text).into(),
        }
    }
}

impl Names {
    pub fn add(&mut self, text: Option<String>) -> Option<Name> {
        let text = text.filter(|text| !text.trim().is_empty())?;
        Some(*self.known.entry(text).or_insert_with_key(|text| {
            self.texts.push(Text::new(text.trim()));
            Name(self.texts.len() as u32 - 1)
        }))
    }

    pub fn get(&self, name: Option<Name>) -> Option<&str> {
        Some(&self.texts[name?.0 as usize].written)
    }

    /// The names that hold each word of `wanted` in any order, since sources put the surname first or last.
    pub fn holding(&self, wanted: &str) -> NameSet {
        let wanted = folded(wanted);
        let words: Vec<_> = wanted.split([' ', ',']).collect();
        let fits = |text: &Text| words.iter().all(|word| text.folded.contains(word));
        NameSet(self.texts.iter().map(fits).collect())
    }
}

impl NameSet {
    pub fn contains(&self, name: Option<Name>) -> bool {
        name.is_some_and(|name| self.0[name.0 as usize])
    }
}

#[cfg(test)]
mod tests {
    use super::folded;

    #[test]
    fn latin_names_lose_their_case_and_accents_and_others_only_their_case() {
        let names = [
            ("Ants  SOOSÕRV", "ants soosorv"),
            ("Đặng Nguyễn", "dang nguyen"),
            ("Łukasz Bjørn Weiß", "lukasz bjorn weiss"),
            ("İlkay Jose\u{301} O’Neil", "ilkay jose o'neil"),
            ("Ｍａｓａ", "masa"),
            ("Йошка 김수찬 がく", "йошка 김수찬 がく"),
        ];
        for (written, plain) in names {
            assert_eq!(folded(written), plain);
        }
    }
}
