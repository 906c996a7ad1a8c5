//! Typed access to TOML, with errors that give the line and the key.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::path::Path;

use glam::Vec3;
use polycart_import::input::{Problem, line_at, quoted};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

#[derive(Clone, Copy)]
pub struct Document<'a> {
    pub path: &'a Path,
    pub text: &'a str,
}

impl<'a> Document<'a> {
    pub fn parse(self) -> Result<Spanned<DeValue<'a>>, Problem> {
        let table = DeTable::parse(self.text).map_err(|error| {
            let offset = error.span().map_or(0, |span| span.start);
            let line = self
                .text
                .lines()
                .nth(line_at(self.text.as_bytes(), offset) - 1);
            self.problem(
                offset,
                format!(
                    "{}, in {}",
                    error.message(),
                    quoted(line.unwrap_or_default().trim())
                ),
            )
        })?;
        Ok(Spanned::new(0..0, DeValue::Table(table.into_inner())))
    }

    pub fn root(self, value: &'a Spanned<DeValue<'a>>) -> Field<'a> {
        Field {
            document: self,
            key: "",
            value,
        }
    }

    fn problem(self, offset: usize, cause: impl Display) -> Problem {
        Problem::at_line(self.path, line_at(self.text.as_bytes(), offset), cause)
    }
}

/// A value, and the key that it stands under.
#[derive(Clone, Copy)]
pub struct Field<'a> {
    document: Document<'a>,
    key: &'a str,
    value: &'a Spanned<DeValue<'a>>,
}

impl<'a> Field<'a> {
    pub fn line(self) -> usize {
        line_at(self.document.text.as_bytes(), self.value.span().start)
    }

    pub fn problem(self, cause: impl Display) -> Problem {
        Problem::at_line(self.document.path, self.line(), cause)
    }

    /// An error of the form "`key` must be WANTED, not VALUE".
    pub fn must_be(self, wanted: impl Display) -> Problem {
        let found = match self.value.get_ref() {
            DeValue::Table(_) => "a table".to_owned(),
            DeValue::Array(items) => format!("a list of {}", items.len()),
            _ => self.document.text[self.value.span()].to_owned(),
        };
        self.problem(format!("`{}` must be {wanted}, not {found}", self.key))
    }

    /// A table in which only the keys `known` may appear.
    pub fn table(self, known: &[&str]) -> Result<Table<'a>, Problem> {
        let DeValue::Table(entries) = self.value.get_ref() else {
            return Err(self.must_be(format!("a table, headed [{}]", self.key)));
        };
        let unknown = entries
            .keys()
            .filter(|key| !known.contains(&key.get_ref().as_ref()))
            .min_by_key(|key| key.span().start);
        let Some(key) = unknown else {
            return Ok(Table {
                document: self.document,
                entries,
            });
        };
        let name = key.get_ref();
        let nearest = nearest(name, known);
        let hint = match super::table_with_key(name) {
            Some(home) => format!("it belongs under {home}, and the nearest here is `{nearest}`"),
            None => format!("did you mean `{nearest}`?"),
        };
        let cause = format!("unknown key `{name}`; {hint}");
        Err(self.document.problem(key.span().start, cause))
    }

    pub fn is_list(self) -> bool {
        matches!(self.value.get_ref(), DeValue::Array(_))
    }

    /// The items of a list. If the value is not a list, the error says that it must be `wanted`.
    pub fn list(self, wanted: &str) -> Result<Vec<Self>, Problem> {
        match self.value.get_ref() {
            DeValue::Array(items) => Ok(items.iter().map(|value| Self { value, ..self }).collect()),
            _ => Err(self.must_be(wanted)),
        }
    }

    pub fn array<const N: usize>(self, wanted: &str) -> Result<[Self; N], Problem> {
        let items = self.list(wanted)?;
        items.try_into().map_err(|_| self.must_be(wanted))
    }

    pub fn string(self) -> Result<&'a str, Problem> {
        match self.value.get_ref() {
            DeValue::String(text) => Ok(text),
            _ => Err(self.must_be("text in quotes")),
        }
    }

    pub fn boolean(self) -> Result<bool, Problem> {
        match self.value.get_ref() {
            DeValue::Boolean(value) => Ok(*value),
            _ => Err(self.must_be("true or false")),
        }
    }

    pub fn choice<T: Copy>(self, choices: &[(&str, T)]) -> Result<T, Problem> {
        let name = self.string().unwrap_or_default().trim();
        let chosen = choices
            .iter()
            .find(|(choice, _)| choice.eq_ignore_ascii_case(name));
        chosen.map(|&(_, value)| value).ok_or_else(|| {
            let names: Vec<_> = choices
                .iter()
                .map(|(name, _)| format!("{name:?}"))
                .collect();
            self.must_be(names.join(" or "))
        })
    }

    pub fn number(self) -> Result<f32, Problem> {
        let number = match self.value.get_ref() {
            DeValue::Integer(integer) => i128::from_str_radix(integer.as_str(), integer.radix())
                .ok()
                .map(|integer| integer as f32),
            DeValue::Float(float) => float.as_str().parse().ok(),
            _ => return Err(self.must_be("a number")),
        };
        number
            .filter(|number| number.is_finite())
            .ok_or_else(|| self.must_be("a finite number"))
    }

    pub fn number_in(self, range: RangeInclusive<f32>) -> Result<f32, Problem> {
        let number = self.number()?;
        if !range.contains(&number) {
            return Err(self.must_be(format!("from {} to {}", range.start(), range.end())));
        }
        Ok(number)
    }

    pub fn whole_number_in(self, range: RangeInclusive<usize>) -> Result<usize, Problem> {
        let number = self.number_in(*range.start() as f32..=*range.end() as f32)?;
        if number.fract() != 0.0 {
            return Err(self.must_be("a whole number"));
        }
        Ok(number as usize)
    }

    pub fn vector(self, part: impl Fn(Self) -> Result<f32, Problem>) -> Result<Vec3, Problem> {
        let [x, y, z] = self.array("three numbers, [x, y, z]")?;
        Ok(Vec3::new(part(x)?, part(y)?, part(z)?))
    }
}

#[derive(Clone, Copy)]
pub struct Table<'a> {
    document: Document<'a>,
    entries: &'a DeTable<'a>,
}

impl<'a> Table<'a> {
    pub fn get(self, key: &'a str) -> Option<Field<'a>> {
        self.entries.get(key).map(|value| Field {
            document: self.document,
            key,
            value,
        })
    }

    pub fn read<T>(
        self,
        key: &'a str,
        read: impl FnOnce(Field<'a>) -> Result<T, Problem>,
    ) -> Result<Option<T>, Problem> {
        self.get(key).map(read).transpose()
    }
}

fn nearest<'a>(name: &str, known: &[&'a str]) -> &'a str {
    let name: String = name.to_lowercase().chars().take(64).collect();
    let likeness = |key: &str| strsim::jaro_winkler(&name, key);
    let best = known
        .iter()
        .max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    best.copied().unwrap_or_default()
}
