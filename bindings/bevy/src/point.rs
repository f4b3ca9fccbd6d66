//! Bevy's points and Enfilade's are both in metres with y up, so only the types differ.

use bevy_math::Vec3;
use enfilade::nav;

pub(crate) fn from_bevy(point: Vec3) -> nav::Vec3 {
    point.to_array().into()
}

pub(crate) fn to_bevy(point: nav::Vec3) -> Vec3 {
    Vec3::from_array(point.into())
}
