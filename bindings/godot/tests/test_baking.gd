extends Case

const WEST := Vector3(-5, 0, 0)
const EAST := Vector3(5, 0, 0)


func goes_round(world: EnfiladeWorld3D, placement := Transform3D()) -> bool:
	var path := world.find_path(placement * WEST, placement * EAST)
	return length_of(path) > 30.0 and path[-1].distance_to(placement * EAST) < 0.3


func test_collision_shapes_turned_and_shifted() -> void:
	var placement := Transform3D(Basis(Vector3.UP, 0.6), Vector3(300, -20, 70))
	var level := add(Node3D.new(), self, {transform = placement})
	add_yard(level)
	var world := await add_world(level)
	check(goes_round(world, placement), "the path goes round the wall")
	var path := world.find_path(placement * WEST, placement * EAST)
	for corner in range(1, path.size()):
		check(Rays.is_clear(world, path[corner - 1] + Vector3.UP, path[corner] + Vector3.UP), "physics finds each leg clear")


func test_csg() -> void:
	var combined := add(CSGCombiner3D.new(), self, {use_collision = true})
	add(CSGBox3D.new(), combined, {size = Vector3(40, 1, 40), position = Vector3(0, -0.5, 0)})
	add(CSGBox3D.new(), combined, {size = Vector3(1, 4, 40), position = Vector3(0, 2, 0)})
	add(CSGBox3D.new(), combined, {size = Vector3(2, 3, 3), position = Vector3(0, 1.5, 17), operation = CSGShape3D.OPERATION_SUBTRACTION})
	check(goes_round(await add_world()), "the path goes through the hole")


func test_meshes_mirrored_and_hidden() -> void:
	add(MeshInstance3D.new(), self, {mesh = PlaneMesh.new(), scale = Vector3(-20, 1, 20)})
	add(MeshInstance3D.new(), self, {mesh = BoxMesh.new(), scale = Vector3(1, 6, 30)})
	add(MeshInstance3D.new(), self, {mesh = BoxMesh.new(), scale = Vector3(1, 6, 40), visible = false})
	check(goes_round(await add_world(self, {solids = 1})), "only the visible wall counts")


func test_grid_map() -> void:
	var library := MeshLibrary.new()
	var cube := BoxShape3D.new()
	cube.size = Vector3(2, 2, 2)
	library.create_item(0)
	library.set_item_shapes(0, [cube, Transform3D()])
	var grid: GridMap = add(GridMap.new(), self, {mesh_library = library})
	for z in range(-10, 10):
		for x in range(-10, 10):
			grid.set_cell_item(Vector3i(x, -1, z), 0)
		if z > -9 and z < 8:
			grid.set_cell_item(Vector3i(0, 0, z), 0)
	check(goes_round(await add_world()), "the path goes round the wall")


func test_what_moves_or_is_masked_is_left_out() -> void:
	add_box(Vector3(0, -0.5, 0), Vector3(40, 1, 40))
	add_box(Vector3(-2, 1.5, 0), Vector3(1, 3, 30), self, AnimatableBody3D.new())
	add_box(Vector3(0, 1.5, 0), Vector3(1, 3, 30)).add_to_group("enfilade_ignore")
	add_box(Vector3(2, 1.5, 0), Vector3(1, 3, 30)).collision_layer = 2
	add(EnfiladeObstacle3D.new(), add_box(Vector3(3.5, 1.5, 0), Vector3(1, 3, 30)), {enabled = false})
	var world := await add_world(self, {collision_mask = 1})
	check(length_of(world.find_path(WEST, EAST)) < 10.1, "the path is straight")


func test_a_navigation_region_is_taken_and_lies_on_the_floor() -> void:
	add_yard()
	var region: NavigationRegion3D = add(NavigationRegion3D.new(), self, {navigation_mesh = NavigationMesh.new()})
	region.navigation_mesh.geometry_parsed_geometry_type = NavigationMesh.PARSED_GEOMETRY_STATIC_COLLIDERS
	region.navigation_mesh.agent_radius = 1.5
	var source := NavigationMeshSourceGeometryData3D.new()
	NavigationServer3D.parse_source_geometry_data(region.navigation_mesh, source, self)
	NavigationServer3D.bake_from_source_geometry_data(region.navigation_mesh, source)
	var world := await add_world(self, {navigation_region = region.get_path()})
	var point := world.get_closest_point(Vector3(-0.7, 0.1, 0))
	check(goes_round(world), "the path goes round the wall")
	check(point.x < -1.6, "the region's own radius holds: %s" % point)
	check(absf(point.y) < 0.05, "the mesh lies on the floor: %s" % point)


func test_a_saved_level_is_used_until_the_scene_changes() -> void:
	var level := add(Node3D.new())
	add_yard(level)
	var first := await add_world(level)
	ResourceSaver.save(first.level, "user://level.tres")
	first.free()
	var saved: EnfiladeLevel = ResourceLoader.load("user://level.tres", "", ResourceLoader.CACHE_MODE_IGNORE)
	var second: EnfiladeWorld3D = add(EnfiladeWorld3D.new(), level, {level = saved})
	check(goes_round(second), "it answers before its first frame")
	await frames(3)
	check(second.level == saved and not second.is_baking(), "it is not baked again")
	second.free()
	level.get_child(1).free()
	expect_warning("Stale: the scene has changed")
	var third := await add_world(level, {name = "Stale", level = saved})
	check(length_of(third.find_path(WEST, EAST)) < 10.1, "the wall is gone")


func test_a_background_bake_replaces_the_level_under_an_agent() -> void:
	add_yard()
	var world := await add_world()
	var walker := add_character(WEST, EnfiladeAgent3D.new())
	walker.part.target_position = EAST
	await frames(5)
	get_child(1).free()
	world.bake()
	check(world.is_baking() and goes_round(world), "the old level serves meanwhile")
	check(await world.bake_finished, "the bake succeeds")
	await frames(2)
	check(length_of(world.find_path(WEST, EAST)) < 10.1, "the wall is gone")
	await until(walker.part.is_target_reached, 600, "the agent keeps its target")
