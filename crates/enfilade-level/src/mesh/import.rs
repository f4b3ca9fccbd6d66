//! From a file's triangles to a level.

use enfilade_mesh::{AgentSize, BakeError, BakeSettings, Baker, Geometry, Leaps, NavMesh};
use enfilade_nav::Vec3;

use super::{MeshLevel, Scene, doubts};
use crate::{Level, Problem};

/// A level has nothing to walk on if no part of it is as large as a square of this many cells a side.
const SCRAP_CELLS: f32 = 6.0;

/// The axis of a file that points up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Up {
    /// As in glTF, Unity, Godot and Bevy.
    Y,
    /// As in Blender and Unreal. A point (x, y, z) becomes (x, z, −y).
    Z,
}

/// How triangles are read and baked. A grid ignores it, and a baked file refuses what would change it.
///
/// ```
/// use enfilade_level::{Import, Level};
///
/// let mut import = Import::default();
/// import.radius = Some(0.4);
/// let level = Level::open_with("depot", &import)?;
/// assert!(level.navmesh().is_some());
/// # Ok::<(), enfilade_level::LevelError>(())
/// ```
#[derive(Clone, Copy, Default)]
#[non_exhaustive]
pub struct Import<'a> {
    /// The metres in one of the file's units. With none it is 1, and a level that looks otherwise is refused.
    pub scale: Option<f32>,
    /// With none it is y, and a level that looks otherwise is refused.
    pub up: Option<Up>,
    /// Turns every face over, for a file whose floors run clockwise.
    pub flip: bool,
    /// Takes the triangles as a navmesh that an engine has baked. They then hide nothing but other storeys.
    pub is_navmesh: bool,
    /// The agent's radius in metres. With none of this and the next four, it is [`BakeSettings`]' default.
    pub radius: Option<f32>,
    /// Its height.
    pub height: Option<f32>,
    /// The highest step that it climbs.
    pub climb: Option<f32>,
    /// The steepest slope that it walks.
    pub slope_degrees: Option<f32>,
    /// The width of a baking cell, which is two thirds as high.
    pub cell: Option<f32>,
    /// Generates links for these drops and jumps.
    pub links: Option<Leaps>,
    /// How many threads bake; 0 for all cores.
    pub threads: usize,
    /// Is told how many tiles are baked, and how many there are.
    pub progress: Option<&'a (dyn Fn(usize, usize) + Sync)>,
}

impl Import<'_> {
    /// Refuses a baked level if it would have to be baked again to honour these options.
    pub(crate) fn accept(&self, baked: Level) -> Result<Level, Problem> {
        let Some(mesh) = baked.navmesh() else { return Ok(baked) };
        let own = mesh
            .settings()
            .unwrap_or(BakeSettings { agent: mesh.agent(), ..BakeSettings::default() });
        let suits = (self.scale, self.up, self.flip, self.links) == (None, None, false, None)
            && self.laid_over(own) == own;
        suits.then_some(baked).ok_or(Problem::AlreadyBaked(own.agent))
    }

    fn settings(&self) -> BakeSettings {
        self.laid_over(BakeSettings::default())
    }

    fn laid_over(&self, mut settings: BakeSettings) -> BakeSettings {
        let AgentSize { radius, height, climb, slope_degrees } = settings.agent;
        settings.agent = AgentSize {
            radius: self.radius.unwrap_or(radius),
            height: self.height.unwrap_or(height),
            climb: self.climb.unwrap_or(climb),
            slope_degrees: self.slope_degrees.unwrap_or(slope_degrees),
        };
        if let Some(cell) = self.cell {
            (settings.cell, settings.cell_height) =
                (cell, settings.cell_height * (cell / settings.cell));
        }
        settings
    }

    pub(crate) fn level(&self, mut scene: Scene) -> Result<Level, Problem> {
        self.straighten(&mut scene)?;
        let (geometry, marks) = scene.into_parts()?;
        let mut navmesh = if self.is_navmesh {
            NavMesh::from_polygons(
                geometry.vertices(),
                geometry.triangles(),
                &[],
                self.settings().agent,
            )?
        } else {
            self.bake(&geometry)?
        };
        if let Some(leaps) = self.links {
            navmesh.generate_links(&geometry, leaps)?;
        }
        Ok(Level::of_mesh(MeshLevel::new(geometry, navmesh), marks))
    }

    /// Brings the scene to metres, with y up and floors that face that way.
    fn straighten(&self, scene: &mut Scene) -> Result<(), Problem> {
        if self.flip {
            scene.triangles.iter_mut().for_each(|triangle| triangle.swap(1, 2));
        }
        match self.up {
            None => match doubts::check_up(scene) {
                // A navmesh's polygons may run either way round.
                Err(Problem::FacesDown) if self.is_navmesh => {}
                verdict => verdict?,
            },
            Some(Up::Y) => {}
            Some(Up::Z) => scene.transform(|point| Vec3::new(point.x, point.z, -point.y)),
        }
        match self.scale {
            None => doubts::check_scale(scene)?,
            Some(scale) if scale > 0.0 && scale.is_finite() => {
                scene.transform(|point| point * scale)
            }
            Some(scale) => return Err(Problem::BadScale(scale)),
        }
        Ok(())
    }

    fn bake(&self, geometry: &Geometry) -> Result<NavMesh, Problem> {
        let threads = match self.threads {
            0 => std::thread::available_parallelism().map_or(1, usize::from),
            threads => threads,
        };
        let baker = Baker::new(geometry, self.settings()).threads(threads);
        let least = f64::from(SCRAP_CELLS * self.settings().cell).powi(2);
        let has_room =
            |mesh: &NavMesh| mesh.islands().first().is_some_and(|&(_, area)| area >= least);
        match baker.progress(self.progress.unwrap_or(&|_, _| {})).bake() {
            Ok(mesh) if has_room(&mesh) => Ok(mesh),
            Ok(_) | Err(BakeError::NothingWalkable) => {
                let (AgentSize { radius, height, .. }, (low, high)) =
                    (self.settings().agent, geometry.bounds());
                Err(Problem::NothingWalkable { radius, height, size: high - low })
            }
            Err(error @ (BakeError::TooLarge { .. } | BakeError::TooTall { .. })) => {
                Err(Problem::Outsize(error))
            }
            Err(error) => Err(error.into()),
        }
    }
}
