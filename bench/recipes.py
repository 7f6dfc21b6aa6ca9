"""The scenes of the benchmark suite."""

# Each scene's generator, and the arguments that follow the file's name.
GEOMETRY = {
    "city": "make_scene.py city",
    "forest": "make_scene.py forest",
    "plant": "make_scene.py plant",
    "city, seed 2, half size": "make_scene.py city --seed 2 --size 0.5",
    "forest, seed 2, double size": "make_scene.py forest --seed 2 --size 2",
    "plant, seed 2, double size": "make_scene.py plant --seed 2 --size 2",
    "city, 1 M instances": "make_scene.py city --size 4 --instancing",
    "city, 4 M instances": "make_scene.py city --size 16 --instancing",
    "100,000 distinct meshes": "make_scale_scene.py meshes",
    "one mesh of 20 M triangles": "make_scale_scene.py monolith",
    "10,000 of 250,000 moving": "make_scale_scene.py moving",
    "250,000 moving": "make_scale_scene.py moving --count 250000",
}
# For timing whole commands: seeds that nothing was tuned on, and a node for each instance.
SIZES = {
    "2,500 instances": "make_scene.py city --seed 3 --size 0.01",
    "250,000 instances": "make_scene.py city --seed 3",
    "2,500,000 instances": "make_scene.py city --seed 3 --size 10",
}
SURFACES = {
    "textured, 400 urns": "make_scale_scene.py textured --count 400",
    "textured, 250,000 urns": "make_scale_scene.py textured",
    "masked, 100 trees": "make_scale_scene.py masked --count 100",
    "masked, 10,000 trees": "make_scale_scene.py masked",
    "blended, 100 trees": "make_scale_scene.py foliage --count 100",
    "blended, 10,000 trees": "make_scale_scene.py foliage",
    "blended, 4 glass buildings": "make_scale_scene.py glass --count 4",
    "blended, 1,000 glass buildings": "make_scale_scene.py glass",
    "blended, 4 full layers": "make_scale_scene.py layers --count 4",
    "blended, 32 full layers": "make_scale_scene.py layers",
    "skinned, 100 characters": "make_scale_scene.py crowd --count 100",
    "skinned, 10,000 characters": "make_scale_scene.py crowd",
}
RECIPES = GEOMETRY | SIZES | SURFACES
MODELS = {
    "Duplex": "buildings/Duplex.glb",
    "Schependomlaan": "buildings/Schependomlaan.glb",
    "FlightHelmet": "FlightHelmet/FlightHelmet.gltf",
}
