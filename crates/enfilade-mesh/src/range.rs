//! The one check of a number's range, which each of the crate's errors can report.

use crate::{BakeError, CrowdError, MeshError};

pub(crate) struct OutOfRange {
    name: &'static str,
    value: f32,
    least: f32,
    most: f32,
}

/// NaN is in no range.
pub(crate) fn in_range(
    name: &'static str,
    value: f32,
    least: f32,
    most: f32,
) -> Result<f32, OutOfRange> {
    if (least..=most).contains(&value) {
        Ok(value)
    } else {
        Err(OutOfRange { name, value, least, most })
    }
}

macro_rules! reported_by {
    ($($error:ty),*) => {$(
        impl From<OutOfRange> for $error {
            fn from(OutOfRange { name, value, least, most }: OutOfRange) -> Self {
                Self::OutOfRange { name, value, least, most }
            }
        }
    )*};
}

reported_by!(BakeError, CrowdError, MeshError);
