class_name Effects
## Tracers and blasts, which fade and free themselves.


static func tracer(shooter: Node3D, from: Vector3, to: Vector3, colour: Color) -> void:
	var beam := BoxMesh.new()
	beam.size = Vector3(0.04, 0.04, from.distance_to(to))
	var basis := Basis(Quaternion(Vector3.BACK, from.direction_to(to)))
	_flash(shooter, beam, Transform3D(basis, from.lerp(to, 0.5)), colour.lightened(0.5), 0.15)


static func blast(grenade: Node3D, radius: float) -> void:
	var ball := SphereMesh.new()
	ball.radius = radius
	ball.height = 2.0 * radius
	_flash(grenade, ball, Transform3D(Basis(), grenade.global_position), Color(1.0, 0.7, 0.2, 0.7), 0.4)


static func _flash(source: Node3D, mesh: Mesh, where: Transform3D, colour: Color, seconds: float) -> void:
	var material := StandardMaterial3D.new()
	material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	material.albedo_color = colour
	var flash := MeshInstance3D.new()
	flash.mesh = mesh
	flash.material_override = material
	flash.top_level = true
	flash.transform = where
	source.get_parent().add_child(flash)
	var fading := flash.create_tween()
	fading.tween_property(material, "albedo_color:a", 0.0, seconds)
	fading.tween_callback(flash.queue_free)
