//! A board's rows, checked as they are parsed.

use std::fmt;
use std::marker::PhantomData;

use serde::de::value::SeqAccessDeserializer;
use serde::de::{DeserializeSeed, Deserializer, SeqAccess, Visitor};
use serde::{Deserialize, de::Error as _};

use crate::format::{expected, over_the_limit};
use crate::grid::{Grid, MAX_SIDE};
use crate::puzzle::Paint;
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

    fn visit_u64<E: serde::de::Error>(self, value: u64) -> Result<Self, E> {
        self.visit_f64(value as f64)
    }

    fn visit_i64<E: serde::de::Error>(self, value: i64) -> Result<Self, E> {
        self.visit_f64(value as f64)
    }

    fn visit_f64<E: serde::de::Error>(self, value: f64) -> Result<Self, E> {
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

pub trait Row<'de>: Deserialize<'de> {
    type Value;
    const NOUN: &'static str;

    fn values(self) -> Vec<Self::Value>;
}

#[derive(Deserialize)]
#[serde(try_from = "String")]
pub struct TileRow(Vec<Tile>);

impl TryFrom<String> for TileRow {
    type Error = String;

    fn try_from(row: String) -> Result<Self, String> {
        if row.chars().nth(MAX_SIDE as usize).is_some() {
            return Err(over_the_limit("columns"));
        }
        let unknown = |symbol: char| {
            let found = format!("{} in {}", quoted(&symbol.to_string()), quoted(&row));
            expected(
                format!("one of the tiles {}", joined(Tile::ALL.map(Tile::symbol), " ")),
                found,
            )
        };
        let mut tiles = Vec::with_capacity(row.len());
        for symbol in row.chars() {
            tiles.push(Tile::from_symbol(symbol).ok_or_else(|| unknown(symbol))?);
        }
        Ok(Self(tiles))
    }
}

impl Row<'_> for TileRow {
    type Value = Tile;
    const NOUN: &'static str = "tile";

    fn values(self) -> Vec<Tile> {
        self.0
    }
}

struct NumberRow(Vec<u32>);

impl<'de> Deserialize<'de> for NumberRow {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let mut numbers = Vec::new();
        each_item(input, "columns", |Number(number)| {
            numbers.push(number);
            Ok(())
        })?;
        Ok(Self(numbers))
    }
}

impl Row<'_> for NumberRow {
    type Value = u32;
    const NOUN: &'static str = "number";

    fn values(self) -> Vec<u32> {
        self.0
    }
}

/// For where the puzzle may be named after its rows.
pub struct AnyRow(Vec<Paint>);

impl<'de> Deserialize<'de> for AnyRow {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_any(AnyRow(Vec::new()))
    }
}

impl<'de> Visitor<'de> for AnyRow {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a string of tiles or a list of numbers")
    }

    fn visit_str<E: serde::de::Error>(self, row: &str) -> Result<Self, E> {
        let TileRow(tiles) = row.to_owned().try_into().map_err(E::custom)?;
        Ok(Self(tiles.into_iter().map(Paint::Tile).collect()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, row: A) -> Result<Self, A::Error> {
        let NumberRow(numbers) = NumberRow::deserialize(SeqAccessDeserializer::new(row))?;
        Ok(Self(numbers.into_iter().map(Paint::Number).collect()))
    }
}

impl Row<'_> for AnyRow {
    type Value = Paint;
    const NOUN: &'static str = "cell";

    fn values(self) -> Vec<Paint> {
        self.0
    }
}

pub fn rows<'de, D: Deserializer<'de>, R: Row<'de>>(input: D) -> Result<Grid<R::Value>, D::Error> {
    let (mut values, mut cols) = (Vec::new(), None);
    each_item(input, "rows", |row: R| {
        let row = row.values();
        let cols = *cols.get_or_insert(row.len().max(1));
        if row.len() != cols {
            return Err(expected(format!("a row of {}", counted(cols, R::NOUN)), row.len()));
        }
        values.extend(row);
        Ok(())
    })?;
    let cols = cols.ok_or_else(|| D::Error::custom(expected("at least one row", "none")))?;
    Ok(Grid::from_values(cols as i32, values))
}

pub fn square<'de, D: Deserializer<'de>>(input: D) -> Result<Grid<u32>, D::Error> {
    check_square(rows::<D, NumberRow>(input)?).map_err(D::Error::custom)
}

pub fn check_square(numbers: Grid<u32>) -> Result<Grid<u32>, String> {
    if numbers.rows() != numbers.cols() {
        let found =
            format!("{} of {}", counted(numbers.rows(), "row"), counted(numbers.cols(), "number"));
        return Err(expected("a square maze", found));
    }
    Ok(numbers)
}

/// Hands each item of a list to `take` as it is parsed, up to the limit on a board's side.
fn each_item<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    input: D,
    what: &'static str,
    take: impl FnMut(T) -> Result<(), String>,
) -> Result<(), D::Error> {
    struct Items<T, F> {
        what: &'static str,
        take: F,
        count: i32,
        item: PhantomData<T>,
    }

    impl<'de, T: Deserialize<'de>, F: FnMut(T) -> Result<(), String>> Visitor<'de> for Items<T, F> {
        type Value = ();

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            write!(f, "a list of {}", self.what)
        }

        fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<(), A::Error> {
            while items.next_element_seed(&mut self)?.is_some() {}
            Ok(())
        }
    }

    // An item is taken before the parser moves on to the next line, so an error has the item's own.
    impl<'de, T: Deserialize<'de>, F: FnMut(T) -> Result<(), String>> DeserializeSeed<'de>
        for &mut Items<T, F>
    {
        type Value = ();

        fn deserialize<D: Deserializer<'de>>(self, input: D) -> Result<(), D::Error> {
            let item = T::deserialize(input)?;
            self.count += 1;
            let taken = if self.count > MAX_SIDE {
                Err(over_the_limit(self.what))
            } else {
                (self.take)(item)
            };
            taken.map_err(D::Error::custom)
        }
    }

    input.deserialize_seq(Items { what, take, count: 0, item: PhantomData })
}
