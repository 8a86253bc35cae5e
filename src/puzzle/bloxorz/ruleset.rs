//! The two sets of rules for mechanisms, and the three corners in which they differ.

use serde::{Deserialize, Serialize};

/// How the few corner cases of switches and cubes are settled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Ruleset {
    /// Switches act at once, and whatever loses its bridge falls.
    #[serde(alias = "strict")]
    Strict,
    /// As the original game's HTML5 client plays.
    #[serde(alias = "game")]
    Game,
}

impl Ruleset {
    pub(crate) const ALL: [Self; 2] = [Self::Game, Self::Strict];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Strict => "Strict",
            Self::Game => "Game",
        }
    }

    pub(crate) fn other(self) -> Self {
        match self {
            Self::Strict => Self::Game,
            Self::Game => Self::Strict,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Corner {
    TwoSwitches,
    VanishingBridge,
    Joining,
}

impl Corner {
    pub const ALL: [Self; 3] = [Self::TwoSwitches, Self::VanishingBridge, Self::Joining];

    /// Completes "the rules differ when …".
    pub fn situation(self) -> &'static str {
        match self {
            Self::TwoSwitches => "a lying block presses two switches",
            Self::VanishingBridge => "a bridge goes from under the block or a cube",
            Self::Joining => "the cubes join",
        }
    }
}

/// How each corner is settled. All are false under `Strict` rules, and true under `Game` rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rulings {
    /// The second of two switches sees what the first one did.
    pub switches_act_in_turn: bool,
    /// Nothing falls when a bridge goes from under it.
    pub outlasts_bridges: bool,
    /// Only the moving cube lands when the cubes join.
    pub joins_on_one_cell: bool,
}

impl Rulings {
    /// The same, but with `corner` settled the other way.
    pub fn reversing(mut self, corner: Corner) -> Self {
        let ruling = match corner {
            Corner::TwoSwitches => &mut self.switches_act_in_turn,
            Corner::VanishingBridge => &mut self.outlasts_bridges,
            Corner::Joining => &mut self.joins_on_one_cell,
        };
        *ruling = !*ruling;
        self
    }
}

impl From<Ruleset> for Rulings {
    fn from(rules: Ruleset) -> Self {
        let is_game = rules == Ruleset::Game;
        Self {
            switches_act_in_turn: is_game,
            outlasts_bridges: is_game,
            joins_on_one_cell: is_game,
        }
    }
}
