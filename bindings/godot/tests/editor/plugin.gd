@tool
extends EditorPlugin

const SCENE := "res://compound/compound.tscn"


func check(holds: bool, what: String) -> void:
	if not holds:
		print("FAILED in the editor: ", what)


func wait(seconds: float) -> void:
	await get_tree().create_timer(seconds).timeout


func _enter_tree() -> void:
	await wait(1.0)
	while EditorInterface.get_resource_filesystem().is_scanning():
		await wait(0.2)
	EditorInterface.open_scene_from_path(SCENE)
	await wait(1.0)
	var world: EnfiladeWorld3D = EditorInterface.get_edited_scene_root().get_node("World")
	world.bake_button.call()
	check(await world.bake_finished, "the button bakes")
	await wait(1.0)
	check(world.get_child(0, true).mesh.get_surface_count() == 1, "the navmesh is drawn")
	var copy := PackedScene.new()
	copy.pack(EditorInterface.get_edited_scene_root())
	ResourceSaver.save(copy, "user://baked.tscn")
	var text := FileAccess.get_file_as_string("user://baked.tscn")
	check("source_hash" in text and "_enfilade" not in text, "the scene keeps the level, and none of the add-on's groups")

	for menu: PopupMenu in get_tree().root.find_children("*", "PopupMenu", true, false):
		for item in menu.item_count:
			if menu.get_item_text(item) == "Export Level for Enfilade...":
				menu.index_pressed.emit(item)
	var dialog := EditorInterface.get_base_control().get_child(-1)
	dialog.emit_signal("file_selected", "user://from_menu.navmesh")
	check(FileAccess.file_exists("user://from_menu.navmesh"), "the menu item exports")
	await wait(0.5)
	print("Finished.")
	get_tree().quit()
