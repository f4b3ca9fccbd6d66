extends SceneTree
## Runs each method test_* of each script test_*.gd, under a node of its own.
## Its arguments are the `enfilade` command, and a word that the tests' names must have.


func _initialize() -> void:
	var only := OS.get_cmdline_user_args()[1] if OS.get_cmdline_user_args().size() > 1 else ""
	var count := 0
	await process_frame
	for file in DirAccess.get_files_at("res://tests"):
		if not file.match("test_*.gd"):
			continue
		var suite: GDScript = load("res://tests/" + file)
		for method in suite.get_script_method_list():
			var title: String = method.name
			if title.begins_with("test_") and (only.is_empty() or only in file + title):
				var case: Node = suite.new()
				case.name = title
				root.add_child(case)
				await case.call(title)
				await process_frame
				case.free()
				count += 1
	print("Finished. %d tests ran." % count)
	quit()
