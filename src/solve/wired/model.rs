//! The rules over a [`FlatBoard`], with each group of bridges followed as closely as is asked.
//!
//! A group that isn't followed exactly is extended at least whenever it really is. So every real
//! solution is a solution of the model, and a model with none proves that the level has none.

use super::layout::{CUBE, Feature, FlatBoard, Position};
use crate::puzzle::bloxorz::{Pose, Rulings, WireAction};

/// How closely a group of bridges is followed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tracking {
    /// It is floor.
    Ignored,
    /// Once it is extended it stays so, which spares every setting that closes a gate behind the block.
    Latched,
    Exact,
}

/// A bit for each group that is followed, set while it is retracted.
pub type Setting = u128;

/// Stands for all the bridges that nothing extends, so it is always set.
const NEVER_EXTENDED: Setting = 1;

#[derive(Clone, Copy, Default)]
struct Press {
    extends: Setting,
    retracts: Setting,
}

impl Press {
    #[inline]
    fn applied_to(self, setting: Setting) -> Setting {
        setting & !self.extends | !setting & self.retracts
    }
}

/// What landing on a feature does.
#[derive(Clone, Copy, Default)]
struct Effect {
    /// The bit of the bridge that it is.
    bridge: Setting,
    /// Under the whole block, standing.
    full: Press,
    light: Press,
}

pub struct Model<'a> {
    pub layout: &'a FlatBoard,
    rulings: Rulings,
    /// By feature.
    effects: Vec<Effect>,
    pub first_setting: Setting,
}

impl<'a> Model<'a> {
    /// `None` if more groups are to be followed than a [`Setting`] has bits.
    pub fn new(layout: &'a FlatBoard, rulings: Rulings, tracking: &[Tracking]) -> Option<Self> {
        let mut first_setting = NEVER_EXTENDED;
        let mut last_bit = NEVER_EXTENDED;
        let mut bits = Vec::with_capacity(tracking.len());
        for (group, &tracking) in layout.groups.iter().zip(tracking) {
            let bit = if !group.can_change {
                if group.starts_extended { 0 } else { NEVER_EXTENDED }
            } else if tracking == Tracking::Ignored {
                0
            } else {
                last_bit = last_bit.checked_mul(2)?;
                last_bit
            };
            if !group.starts_extended {
                first_setting |= bit;
            }
            bits.push(bit);
        }
        let effect = |feature: &Feature| match feature {
            &Feature::Bridge { group } => Effect { bridge: bits[group], ..Effect::default() },
            Feature::Switch { is_heavy, wires } => {
                let mut press = Press::default();
                for wire in &layout.wires[wires.clone()] {
                    if wire.action != WireAction::Retract {
                        press.extends |= bits[wire.group];
                    }
                    if wire.action != WireAction::Extend && tracking[wire.group] == Tracking::Exact
                    {
                        press.retracts |= bits[wire.group];
                    }
                }
                Effect {
                    bridge: 0,
                    full: press,
                    light: if *is_heavy { Press::default() } else { press },
                }
            }
            Feature::None | Feature::Goal | Feature::Split { .. } => Effect::default(),
        };
        Some(Self {
            layout,
            rulings,
            effects: layout.features.iter().map(effect).collect(),
            first_setting,
        })
    }

    #[inline]
    fn effect(&self, spot: u32) -> &Effect {
        &self.effects[self.layout.feature_number(spot)]
    }

    /// The whole block comes down in `pose`, which the tiles carry if the bridges do.
    #[inline(always)]
    pub fn land(&self, pose: u32, before: Setting) -> Option<(Position, Setting)> {
        let [first, second] = self.layout.halves(pose);
        if first == second {
            let effect = self.effect(first);
            let position = match *self.layout.feature(first) {
                Feature::Split { targets } => Position::Cubes(targets),
                _ => Position::Whole(pose),
            };
            // One cell is never both a switch and a bridge, so nothing can go from under it.
            return (before & effect.bridge == 0)
                .then(|| (position, effect.full.applied_to(before)));
        }
        let [first, second] =
            if pose % 4 == Pose::InRow as u32 { [first, second] } else { [second, first] };
        let (first, second) = (self.effect(first), self.effect(second));
        let bridges = first.bridge | second.bridge;
        let after = if self.rulings.switches_act_in_turn {
            second.light.applied_to(first.light.applied_to(before))
        } else {
            let extends = first.light.extends | second.light.extends;
            Press { extends, retracts: first.light.retracts | second.light.retracts }
                .applied_to(before)
        };
        let falls = before & bridges != 0 || !self.rulings.outlasts_bridges && after & bridges != 0;
        (!falls).then_some((Position::Whole(pose), after))
    }

    /// A cube comes down on `spot`, which is no hole, while the other waits.
    #[inline(always)]
    pub fn land_cube(
        &self,
        spot: u32,
        waiting: u32,
        before: Setting,
    ) -> Option<(Position, Setting)> {
        let position = match self.layout.joined(spot, waiting) {
            Some(pose) if !self.rulings.joins_on_one_cell => return self.land(pose, before),
            Some(pose) => Position::Whole(pose),
            None => Position::Cubes([spot, waiting]),
        };
        let effect = self.effect(spot);
        let after = effect.light.applied_to(before);
        let drops_the_other =
            !self.rulings.outlasts_bridges && after & self.effect(waiting).bridge != 0;
        (before & effect.bridge == 0 && !drops_the_other).then_some((position, after))
    }

    /// Where a move in the direction numbered `way` leads. Of two cubes, it moves the active one.
    #[inline]
    pub fn moved(
        &self,
        position: Position,
        setting: Setting,
        way: usize,
    ) -> Option<(Position, Setting)> {
        match position {
            Position::Whole(pose) => {
                let next = self.layout.rolled(pose)[way];
                if self.layout.footing(next / 4).carries(next % 4) {
                    self.land(next, setting)
                } else {
                    None
                }
            }
            Position::Cubes([active, waiting]) => {
                let next = active.wrapping_add(self.layout.steps[way]);
                if self.layout.footing(next).carries(CUBE) {
                    self.land_cube(next, waiting, setting)
                } else {
                    None
                }
            }
        }
    }
}
