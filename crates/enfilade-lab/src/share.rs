//! The mean of independent shares, and whether it differs from a half.

use statrs::distribution::{ContinuousCDF, StudentsT};

/// The chance that a 95% interval misses on one given side.
const TAIL: f64 = 0.025;

/// An estimate with its 95% confidence interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Interval {
    /// The best guess.
    pub estimate: f64,
    /// The lower bound.
    pub low: f64,
    /// The upper bound.
    pub high: f64,
}

/// What a sample of shares, each from 0 to 1, says about their true mean.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Share {
    /// The mean.
    pub mean: Interval,
    /// The two-sided p-value against a true mean of a half. It is under 0.05 just when the interval excludes a half.
    pub p_value: f64,
}

impl Share {
    /// Student's t interval and test. Values that are all equal get an exact bound instead.
    pub fn of(samples: &[f64]) -> Self {
        let count = samples.len() as f64;
        let is_varied = samples.iter().any(|&sample| sample != samples[0]);
        let Some(students) = StudentsT::new(0.0, 1.0, count - 1.0).ok().filter(|_| is_varied)
        else {
            return Self::unanimous(samples.first().copied().unwrap_or(0.5), count);
        };
        let estimate = samples.iter().sum::<f64>() / count;
        let squares: f64 =
            samples.iter().map(|sample| (sample - estimate) * (sample - estimate)).sum();
        let error = (squares / (count - 1.0) / count).sqrt();
        if !error.is_normal() {
            return Self::unanimous(0.5, 0.0);
        }
        let margin = students.inverse_cdf(1.0 - TAIL) * error;
        Self {
            mean: Interval {
                estimate,
                low: (estimate - margin).max(0.0),
                high: (estimate + margin).min(1.0),
            },
            p_value: 2.0 * students.sf(((estimate - 0.5) / error).abs()),
        }
    }

    /// With no spread to go by, t would claim certainty. Some other outcome, as bad or as good as can
    /// be, may simply not have come up yet: this allows for as much of it as `count` draws can miss.
    fn unanimous(value: f64, count: f64) -> Self {
        let least_common = TAIL.powf(1.0 / count);
        let low = value * least_common;
        Self {
            mean: Interval { estimate: value, low, high: low + 1.0 - least_common },
            p_value: (2.0 * (0.5 / value.max(1.0 - value)).powf(count)).min(1.0),
        }
    }
}
