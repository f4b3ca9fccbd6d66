//! One number a place.

use std::sync::Arc;

use enfilade_nav::Place;

use crate::Curve;
use crate::terrain::Measure;

/// A remembered amount below this is forgotten, so that fading stops touching its place.
const FORGOTTEN: f32 = 1e-3;

/// A named number for each place, and what it adds to the cost of a route.
#[derive(Clone, Debug)]
pub struct Layer {
    name: Arc<str>,
    pub(crate) weight: f32,
    pub(crate) curve: Curve,
    pub(crate) source: Source,
    /// Empty while every value is 0 or unmeasured. Clones share it until one of them writes.
    values: Arc<Vec<f32>>,
    /// For a memory, the places that are not 0. Fading visits only these.
    marked: Vec<Place>,
}

/// Where a layer's values come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    /// Reported events, which fade.
    Memory,
    Terrain(Measure),
    /// The caller's own array.
    Given,
}

impl Layer {
    pub(crate) fn new(name: &str, source: Source) -> Self {
        Self {
            name: name.into(),
            weight: 0.0,
            curve: Curve::Linear,
            source,
            values: Arc::default(),
            marked: Vec::new(),
        }
    }

    /// `deaths`, `enemies`, `exposure`, `narrow`, `stealth`, or the name that the caller gave.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What each unit of the layer adds to a place's extra cost.
    pub fn weight(&self) -> f32 {
        self.weight
    }

    /// The value at `place`.
    #[inline]
    pub fn get(&self, place: Place) -> f32 {
        self.values.get(place.index()).copied().unwrap_or(0.0)
    }

    /// The value at each place, to draw or to save. It is empty if nothing has been reported, and
    /// for a terrain layer that has had no weight and was never [measured](crate::TacticalMap::measure_terrain).
    pub fn values(&self) -> &[f32] {
        &self.values
    }

    /// What the layer adds to the extra cost at `place`.
    #[inline]
    pub(crate) fn extra_at(&self, place: Place) -> f32 {
        self.weight * self.curve.apply(self.get(place))
    }

    pub(crate) fn replace(&mut self, values: Vec<f32>) {
        self.marked.clear();
        if self.source == Source::Memory {
            self.marked.extend(
                (0..)
                    .map(Place)
                    .zip(&values)
                    .filter(|(_, value)| **value > 0.0)
                    .map(|(place, _)| place),
            );
        }
        self.values = Arc::new(values);
    }

    pub(crate) fn values_mut(&mut self) -> &mut [f32] {
        Arc::make_mut(&mut self.values).as_mut_slice()
    }

    /// Adds 1 at each of `places`.
    pub(crate) fn count(&mut self, places: &[Place], place_count: usize) {
        let values = Arc::make_mut(&mut self.values);
        values.resize(place_count, 0.0);
        // Room that is never used is never touched, and no later report has to allocate.
        self.marked.reserve_exact(place_count.saturating_sub(self.marked.len()));
        for &place in places {
            let Some(value) = values.get_mut(place.index()) else { continue };
            if *value == 0.0 {
                self.marked.push(place);
            }
            *value += 1.0;
        }
    }

    /// Multiplies a memory by `factor`, and lists the places that this changed.
    pub(crate) fn fade(&mut self, factor: f32, changed: &mut Vec<Place>) {
        changed.clear();
        changed.reserve_exact(self.marked.capacity());
        changed.extend_from_slice(&self.marked);
        let values = Arc::make_mut(&mut self.values);
        self.marked.retain(|place| {
            let value = &mut values[place.index()];
            *value = if *value * factor < FORGOTTEN { 0.0 } else { *value * factor };
            *value > 0.0
        });
    }
}
