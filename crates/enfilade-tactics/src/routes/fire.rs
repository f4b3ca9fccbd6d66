//! The ground that known enemies can shoot at, as a layer.

use enfilade_nav::{Place, Places, Revision, Vec3};

use crate::{EyeHeights, Stance, TacticalMap, TacticsError};

/// Keeps a map's `fire` layer: at each place, how many threats have a clear line to it.
///
/// Threats in one place count as one. Only threats that have moved to another place are traced again.
#[derive(Clone, Debug)]
pub struct LinesOfFire {
    range: f32,
    eye_height: f32,
    level_revision: Revision,
    /// Each threat's place, and the places that it commands.
    traced: Vec<(Place, Vec<Place>)>,
    spare: Vec<Vec<Place>>,
}

impl LinesOfFire {
    /// Adds the layer to `map`, with this weight, for weapons that carry `range` metres between standing bodies.
    pub fn new(
        map: &mut TacticalMap,
        weight: f32,
        range: f32,
        heights: EyeHeights,
    ) -> Result<Self, TacticsError> {
        map.set_layer(TacticalMap::FIRE, weight, Vec::new())?;
        Ok(Self {
            range,
            eye_height: heights.of(Stance::Standing),
            level_revision: Revision::default(),
            traced: Vec::new(),
            spare: Vec::new(),
        })
    }

    /// Makes the layer that of `threats`, which are points on the ground. `map` is the one that it was made with, or a clone.
    pub fn update(
        &mut self,
        level: &impl Places,
        map: &mut TacticalMap,
        threats: impl Iterator<Item = Vec3> + Clone,
    ) {
        let is_current = std::mem::replace(&mut self.level_revision, level.changes().revision())
            == self.level_revision;
        let places = threats.filter_map(|threat| level.place_at(threat));
        for (_, commanded) in self.traced.extract_if(.., |(place, _)| {
            !(is_current && places.clone().any(|threat| threat == *place))
        }) {
            map.add_to_layer(TacticalMap::FIRE, &commanded, -1.0);
            self.spare.push(commanded);
        }
        for place in places {
            if self.traced.iter().any(|traced| traced.0 == place) {
                continue;
            }
            let (mut commanded, post) =
                (self.spare.pop().unwrap_or_default(), level.position(place));
            commanded.clear();
            level.around(post, self.range, |target, position| {
                if level.is_open(target)
                    && level.sees(post.raised(self.eye_height), position.raised(self.eye_height))
                {
                    commanded.push(target);
                }
            });
            map.add_to_layer(TacticalMap::FIRE, &commanded, 1.0);
            self.traced.push((place, commanded));
        }
    }
}
