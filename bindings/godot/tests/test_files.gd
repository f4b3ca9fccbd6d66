extends Case


func write(path: String, bytes: PackedByteArray) -> String:
	FileAccess.open(path, FileAccess.WRITE).store_buffer(bytes)
	return path


func test_a_profile_goes_to_the_lab_and_back() -> void:
	var profile := EnfiladeProfile.new()
	profile.set("difficulty", "easy")
	profile.set("attackers", 2)
	profile.set("half_life", 30.0)
	check(profile.get("difficulty") == "easy" and is_equal_approx(profile.get("hesitation"), 0.4), "a difficulty sets others")
	profile.set("hesitation", 0.3)
	check(profile.get("difficulty") == "custom", "and then no longer holds")
	check(profile.write_file("user://bots/guard.toml") == OK, "it is written")
	var file := ProjectSettings.globalize_path("user://bots/guard.toml")
	enfilade(["match", "--level", "field", "--blue", "regular", "--orange", file, "--minutes", "0.2"])
	var read := EnfiladeProfile.new()
	check(read.read_file(file) == OK and read.text == profile.text, "it is read back")
	ResourceSaver.save(profile, "user://guard.tres")
	check(load("user://guard.tres").text == profile.text and profile.duplicate().text == profile.text, "the resource keeps it")


func test_a_bot_file_as_editors_save_it() -> void:
	var text := "# Wächter\r\nbot = \"veteran\"\r\nspeed = 7\r\n"
	for bytes: PackedByteArray in [PackedByteArray([0xEF, 0xBB, 0xBF]) + text.to_utf8_buffer(), PackedByteArray([0xFF, 0xFE]) + text.to_utf16_buffer()]:
		var profile := EnfiladeProfile.new()
		check(profile.read_file(write("user://saved.toml", bytes)) == OK and profile.get("speed") == 7.0, "it is read")


func test_a_bad_bot_file_changes_nothing() -> void:
	var profile := EnfiladeProfile.new()
	profile.set("speed", 7)
	expect_warning("bad.toml: line 2.*speed")
	check(profile.read_file(write("user://bad.toml", "bot = \"veteran\"\nsped = 3\n".to_utf8_buffer())) != OK, "a wrong name")
	expect_warning("none.toml: ")
	check(profile.read_file("user://none.toml") != OK, "no file")
	expect_warning("EnfiladeProfile: .*speed")
	profile.set("speed", -1)
	check(profile.get("speed") == 7.0, "the speed is kept")


func test_the_demos_are_exported_for_the_lab() -> void:
	var compound := add(load("res://compound/compound.tscn").instantiate())
	var world: EnfiladeWorld3D = compound.get_node("World")
	await world.started
	var file := ProjectSettings.globalize_path("user://compound.navmesh")
	check(world.export_level(file) == OK, "it is exported")
	check("blue -20,0,5" in enfilade(["info", file]), "it has the blue base")
	enfilade(["fairness", file, "--matches", "4", "--minutes", "0.2"])
	expect_warning("World: .*navmesh")
	check(world.export_level("user://compound.tscn") != OK, "another kind of file is not overwritten")


func test_each_recording_has_a_file_that_the_viewer_opens() -> void:
	add_yard()
	var world := await add_world(self, {record = true, record_folder = "user://recorded"})
	add_character(Vector3(5, 0, 9), EnfiladeMember3D.new(), add(EnfiladeSquad3D.new()))
	add_character(Vector3(5, 0, 0), EnfiladeTarget3D.new())
	for is_on: bool in [true, false, true]:
		world.record = is_on
		await frames(60)
	world.free()
	var files := DirAccess.get_files_at("user://recorded")
	check(files.size() == 2, str(files))
	for file in files:
		enfilade(["replay", ProjectSettings.globalize_path("user://recorded/" + file)])
