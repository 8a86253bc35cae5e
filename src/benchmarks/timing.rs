//! Times in milliseconds, and their percentiles.

use std::fmt;
use std::hint::black_box;
use std::time::Instant;

/// It displays as its median, its 95th percentile and its largest.
#[derive(Default)]
pub struct Sample(pub Vec<f64>);

impl Sample {
    pub fn time<T>(&mut self, work: impl FnOnce() -> T) -> T {
        let began = Instant::now();
        let outcome = black_box(work());
        self.0.push(began.elapsed().as_secs_f64() * 1000.0);
        outcome
    }

    pub fn percentile(&self, percent: usize) -> f64 {
        let mut sorted = self.0.clone();
        sorted.sort_by(f64::total_cmp);
        sorted
            .get(sorted.len().saturating_sub(1) * percent / 100)
            .map_or(f64::NAN, |&figure| figure)
    }
}

impl fmt::Display for Sample {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0.is_empty() {
            return f.write_str("–");
        }
        let [median, most, largest] = [50, 95, 100].map(|percent| self.percentile(percent));
        write!(f, "{median:.2} / {most:.2} / {largest:.2}")
    }
}

pub fn median<T>(runs: usize, mut work: impl FnMut() -> T) -> f64 {
    let mut times = Sample::default();
    for _ in 0..runs {
        times.time(&mut work);
    }
    times.percentile(50)
}
