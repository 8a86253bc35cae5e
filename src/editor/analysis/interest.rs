//! What the window is showing, and so what is worth working out.

use crate::editor::files::PreviewRequest;
use crate::grid::Cell;
use crate::insight::Fact;
use crate::solve::Answer;

/// What is drawn over every cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Overlay {
    #[default]
    None,
    Reach,
    Usage,
    WhatIf,
    Distances,
}

impl Overlay {
    /// Whether it has arrows or numbers of its own.
    pub fn hides_the_route(self) -> bool {
        matches!(self, Self::Reach | Self::WhatIf | Self::Distances)
    }
}

/// What the window is showing.
#[derive(Clone, Debug, Default)]
pub struct Interest {
    pub overlay: Overlay,
    /// The insight panel is in view.
    pub shows_details: bool,
    /// The other shortest solutions are on offer.
    pub shows_variants: bool,
    /// The pack's table is open.
    pub shows_overview: bool,
    pub shows_drafts: bool,
    /// The levels of the list that are in view.
    pub listed_levels: Vec<usize>,
    /// The what-if map grows outwards from here.
    pub pointer: Option<Cell>,
    /// What the Export dialog shows.
    pub export: Option<PreviewRequest>,
}

impl Interest {
    /// Those that are on show for a level with this answer.
    pub(super) fn facts(&self, answer: Answer) -> Vec<Fact> {
        let (is_solvable, details) = (answer.moves().is_some(), self.shows_details);
        let shows_reach = details || self.overlay == Overlay::Reach;
        let facts = [
            (Fact::OtherRules, answer != Answer::Unknown),
            (Fact::Cause, true),
            (Fact::Reach, shows_reach),
            (Fact::DeadEnds, is_solvable && shows_reach),
            (Fact::Skips, is_solvable && details),
            (Fact::Solutions, details || self.overlay == Overlay::Usage),
            (Fact::Variants, details || self.shows_variants),
            (Fact::Misleading, self.shows_variants),
            (Fact::Spread, self.overlay == Overlay::Distances),
        ];
        facts.into_iter().filter_map(|(fact, is_shown)| is_shown.then_some(fact)).collect()
    }
}
