//! Whether two names may be one person's.

use crate::workbench::explore::folded;

/// The words of a name in sorted order, since records put the surname first or last.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Name(Vec<String>);

impl Name {
    /// Case, accents and a rating in brackets do not count, and Cyrillic and Greek are spelled in Latin letters.
    pub fn new(text: &str) -> Self {
        let mut plain = String::new();
        for letter in folded(text).chars() {
            let is_alphabet = matches!(letter, '\u{370}'..='\u{52f}');
            match deunicode::deunicode_char(letter).filter(|_| is_alphabet) {
                Some(letters) => plain.push_str(&letters.to_lowercase()),
                None => plain.push(letter),
            }
        }
        let plain = plain.replace('\'', "");
        let is_a_gap = |letter: char| letter.is_ascii_punctuation() || " ・·、".contains(letter);
        let parts = plain.split_whitespace().filter(|part| !is_a_rating(part));
        let words = parts
            .flat_map(|part| part.split(is_a_gap))
            .filter(|word| !word.is_empty());
        let mut words: Vec<_> = words.map(String::from).collect();
        words.sort_unstable();
        Self(words)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether it has each word of `wanted`. `Anna` is in `Berg, Anna`, but not in `Hanna`.
    pub fn holds(&self, wanted: &Self) -> bool {
        wanted.0.iter().all(|word| self.has(word))
    }

    /// Whether one of the two is a short form of the other, with fewer words or with initials.
    pub fn agrees_with(&self, other: &Self) -> bool {
        let shortens = |short: &Self, long: &Self| {
            let is_an_initial = |word: &String| word.len() == 1 && long.0.iter().any(|full| full.starts_with(word));
            short.0.iter().all(|word| long.has(word) || is_an_initial(word))
        };
        shortens(self, other) || shortens(other, self)
    }

    /// Whether each word of `wanted` can be heard in it, in whatever script.
    pub fn resembles(&self, wanted: &Self) -> bool {
        let sound = |text: &str| deunicode::deunicode(text).to_lowercase().replace(' ', "");
        let own = sound(&self.0.concat());
        !wanted.is_empty() && wanted.0.iter().all(|word| own.contains(&sound(word)))
    }

    fn has(&self, word: &str) -> bool {
        // Chinese, Japanese and Korean names have no spaces.
        let may_be_joined = word.chars().all(|letter| letter >= '\u{2e80}');
        self.0
            .iter()
            .any(|own| own == word || may_be_joined && own.contains(word))
    }
}

fn is_a_rating(word: &str) -> bool {
    let inside = word
        .strip_prefix(['(', '['])
        .and_then(|rest| rest.strip_suffix([')', ']']));
    inside.is_some_and(|number| number.parse::<u32>().is_ok())
}
