//! How large a handout's boards are, in millimetres: one, two or four to a page that suits both A4 and Letter.

use emath::{Vec2, vec2};

use crate::picture::Panel;
use crate::puzzle::Board;

const PAGE: Vec2 = vec2(180.0, 244.0);
const GAP: f32 = 6.0;
const LINE_OF_TEXT: f32 = 5.3;
const LINE_TO_WRITE_ON: f32 = 8.0;
const LARGEST_CELL: f32 = 24.0;

/// A level as the students get it.
pub struct Task<'a> {
    pub board: &'a Board,
    pub heading: String,
    pub message: String,
    /// Which rules hold, if that changes the answer.
    pub rules: &'static str,
    pub moves: usize,
}

/// A level's share of its page.
#[derive(Clone, Copy, Debug)]
pub enum Slot {
    Quarter,
    Half,
    Whole,
}

/// A maze needs more room, for a pencil to go between its numbers.
fn least_cell(board: &Board) -> f32 {
    if board.is_maze() { 10.0 } else { 8.0 }
}

impl Slot {
    /// The smallest that the next tasks all fit, and how many of them go on the page.
    pub fn for_next(tasks: &[Task]) -> (Self, usize) {
        for (slot, least, most) in [(Self::Quarter, 3, 4), (Self::Half, 2, 2)] {
            let count = tasks
                .iter()
                .take(most)
                .take_while(|task| slot.cell_for(task) >= least_cell(task.board))
                .count();
            if count >= least {
                return (slot, count);
            }
        }
        (Self::Whole, 1)
    }

    fn size(self) -> Vec2 {
        let halved = (PAGE - Vec2::splat(GAP)) / 2.0;
        match self {
            Self::Quarter => halved,
            Self::Half => vec2(PAGE.x, halved.y),
            Self::Whole => PAGE,
        }
    }

    /// It errs on the tall side.
    pub fn text_height(self, text: &str) -> f32 {
        let width_of =
            |letter: char| if letter.is_ascii() && !letter.is_uppercase() { 2.2 } else { 3.8 };
        let lines = text
            .lines()
            .map(|line| (line.chars().map(width_of).sum::<f32>() / self.size().x).ceil().max(1.0));
        LINE_OF_TEXT * lines.sum::<f32>()
    }

    /// For writing the route on, beyond the first.
    pub fn spare_lines(self, task: &Task) -> usize {
        const LETTER: f32 = 4.0;
        ((task.moves as f32 * LETTER / self.size().x) as usize).min(4)
    }

    pub fn cell_for(self, task: &Task) -> f32 {
        let words = 1.2 * self.text_height(&task.heading)
            + self.text_height(&task.message)
            + self.text_height(task.rules);
        let room = self.size()
            - vec2(0.0, words + LINE_TO_WRITE_ON * (2 + self.spare_lines(task)) as f32 + 2.0);
        (room / Panel::plain(task.board).bounds().size()).min_elem().min(LARGEST_CELL)
    }
}

/// Whether two pictures in the key go side by side, and the size of their cells.
pub fn leg_size(board: &Board) -> (bool, f32) {
    /// The numbers of the moves can still be read at the least.
    const CELLS: (f32, f32) = (8.2, 11.0);
    /// It leaves room for both headings and a caption.
    const TALLEST: f32 = 180.0;
    let size = Panel::plain(board).bounds().size();
    let in_half = Slot::Quarter.size().x / size.x;
    let is_half = in_half >= CELLS.0;
    let cell = if is_half { in_half.min(CELLS.1) } else { (PAGE.x / size.x).min(CELLS.0 + 0.8) };
    (is_half, cell.min(TALLEST / size.y))
}
