//! A board's rows, checked as they are parsed.

use std::fmt;

use serde::Deserialize;
use serde::de::{DeserializeSeed, Deserializer, Error, SeqAccess, Visitor};

use crate::format::{expected, over_the_limit};
use crate::grid::MAX_SIDE;
use crate::puzzle::bloxorz::Tile;
use crate::puzzle::maze::{MAX_NUMBER, number_error};
use crate::words::{counted, grouped, joined, quoted};

/// A maze's number, in any notation. A fraction or a huge value gets the same message as a zero.
pub struct Number(pub u32);

impl<'de> Deserialize<'de> for Number {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_any(Number(0))
    }
}

impl Visitor<'_> for Number {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a whole number from 1 to {}", grouped(MAX_NUMBER))
    }

    fn visit_u64<E: Error>(self, value: u64) -> Result<Self, E> {
        self.visit_f64(value as f64)
    }

    fn visit_i64<E: Error>(self, value: i64) -> Result<Self, E> {
        self.visit_f64(value as f64)
    }

    fn visit_f64<E: Error>(self, value: f64) -> Result<Self, E> {
        if value.fract() == 0.0 && (1.0..=f64::from(MAX_NUMBER)).contains(&value) {
            Ok(Self(value as u32))
        } else {
            Err(E::custom(number_error(&value.to_string())))
        }
    }
}

/// A whole number, which JSON may write as `1.0`.
pub struct Whole<T>(pub T);

impl<'de, T: TryFrom<i64>> Deserialize<'de> for Whole<T> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let value = serde_json::Number::deserialize(input)?.as_f64().unwrap_or(f64::NAN);
        match T::try_from(value as i64) {
            Ok(whole) if value.fract() == 0.0 => Ok(Self(whole)),
            _ => Err(D::Error::custom(expected("a small whole number", value))),
        }
    }
}

/// Strings of tiles, or lists of numbers. JSON may name the puzzle only afterwards.
#[derive(Default)]
pub struct Rows {
    pub tiles: Vec<Tile>,
    pub numbers: Vec<u32>,
    pub cols: i32,
    count: i32,
}

impl Rows {
    fn end_row<E: Error>(&mut self, length: usize, noun: &str) -> Result<(), E> {
        self.count += 1;
        if self.count == 1 {
            self.cols = length.max(1) as i32;
        }
        if self.count > MAX_SIDE {
            return Err(E::custom(over_the_limit("rows")));
        }
        if length != self.cols as usize {
            return Err(E::custom(expected(
                format!("a row of {}", counted(self.cols, noun)),
                length,
            )));
        }
        Ok(())
    }
}

impl<'de> Deserialize<'de> for Rows {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_seq(Self::default())
    }
}

impl<'de> Visitor<'de> for Rows {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of rows")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut rows: A) -> Result<Self, A::Error> {
        while rows.next_element_seed(NextRow(&mut self))?.is_some() {}
        if self.count == 0 {
            return Err(Error::custom(expected("at least one row", "none")));
        }
        if self.tiles.is_empty() && self.count != self.cols {
            let found =
                format!("{} of {}", counted(self.count, "row"), counted(self.cols, "number"));
            return Err(Error::custom(expected("a square maze", found)));
        }
        Ok(self)
    }
}

/// A row is checked before the parser moves on to the next line, so an error has the row's own.
struct NextRow<'a>(&'a mut Rows);

impl<'de> DeserializeSeed<'de> for NextRow<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, input: D) -> Result<(), D::Error> {
        input.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for NextRow<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a string of tiles or a list of numbers")
    }

    fn visit_str<E: Error>(self, row: &str) -> Result<(), E> {
        if row.chars().nth(MAX_SIDE as usize).is_some() {
            return Err(E::custom(over_the_limit("columns")));
        }
        for symbol in row.chars() {
            let Some(tile) = Tile::from_symbol(symbol) else {
                let known = joined(Tile::ALL.map(Tile::symbol), " ");
                let found = format!("{} in {}", quoted(&symbol.to_string()), quoted(row));
                return Err(E::custom(expected(format!("one of the tiles {known}"), found)));
            };
            self.0.tiles.push(tile);
        }
        self.0.end_row(row.len(), "tile")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut row: A) -> Result<(), A::Error> {
        let mut length = 0;
        while let Some(Number(number)) = row.next_element()? {
            length += 1;
            if length > MAX_SIDE as usize {
                return Err(Error::custom(over_the_limit("columns")));
            }
            self.0.numbers.push(number);
        }
        self.0.end_row(length, "number")
    }
}
