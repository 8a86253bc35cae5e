//! Times in milliseconds, and their percentiles.

use std::hint::black_box;
use std::time::Instant;

pub fn once<T>(work: impl FnOnce() -> T) -> f64 {
    let began = Instant::now();
    black_box(work());
    began.elapsed().as_secs_f64() * 1000.0
}

pub fn percentile(times: &mut [f64], percent: usize) -> f64 {
    times.sort_by(f64::total_cmp);
    times[(times.len() - 1) * percent / 100]
}

pub fn median<T>(runs: usize, mut work: impl FnMut() -> T) -> f64 {
    percentile(&mut Vec::from_iter((0..runs).map(|_| once(&mut work))), 50)
}

pub fn report(what: &str, figure: String) {
    println!("  {what:<52}{figure}");
}
