#include "gltf_fixture.hpp"
#include "image_writer.hpp"

namespace cullis::scene {
namespace {

using Numbers = std::vector<uint32_t>;

class GltfSharing : public Gltf {
protected:
    /// Reads a node and a mesh for each primitive, and returns the mesh of each instance.
    Numbers meshes_of(std::initializer_list<std::string> primitives) {
        std::string meshes;
        std::string nodes;
        for (size_t i = 0; const std::string& members : primitives) {
            meshes += (i == 0 ? "[" : ",") + ("{'primitives':[{" + members + "}]}");
            nodes += (i == 0 ? "[" : ",") + ("{'mesh':" + std::to_string(i) + '}');
            ++i;
        }
        set("meshes", meshes + ']');
        set("nodes", nodes + ']');
        Numbers numbers;
        for (const Instance& instance : read().instances) numbers.push_back(instance.mesh);
        return numbers;
    }
};

TEST_F(GltfSharing, meshes_with_the_same_content_become_one_however_it_is_stored) {
    add_floats("VEC3", {0, 0, 0, 1, 0, 0, 2, 1, 0});
    add_view(bytes_of<uint8_t>({0, 1, 2}));
    add_accessor("'bufferView':2,'componentType':5121,'type':'SCALAR','count':3");
    EXPECT_EQ(meshes_of({"'attributes':{'POSITION':0}", "'attributes':{'POSITION':0}", "'attributes':{'POSITION':1}",
                         "'attributes':{'POSITION':1},'indices':2"}),
              (Numbers{0, 0, 0, 0}));
    EXPECT_EQ(read().meshes.size(), 1);
}

TEST_F(GltfSharing, any_difference_in_what_is_drawn_keeps_meshes_apart) {
    add_floats("VEC3", {0, 0, 0, 1, 0, 0, 2, 1, 1});
    add_view(bytes_of<uint8_t>({0, 2, 1}));
    add_accessor("'bufferView':2,'componentType':5121,'type':'SCALAR','count':3");
    add_floats("VEC2", {0, 0, 0, 0, 0, 1});
    set("materials", "[{'emissiveTexture':{'index':0}}]");
    set("textures", "[{'source':0}]");
    set("images", "[{'uri':'" + data_uri(Png().file()) + "'}]");
    EXPECT_EQ(meshes_of({"'attributes':{'POSITION':0}", "'attributes':{'POSITION':1}",
                         "'attributes':{'POSITION':0},'indices':2", "'attributes':{'POSITION':0,'NORMAL':1}",
                         "'attributes':{'POSITION':0},'material':0",
                         "'attributes':{'POSITION':0,'TEXCOORD_0':3},'material':0", "'attributes':{'POSITION':1}"}),
              (Numbers{0, 1, 2, 3, 4, 5, 1}));
}

TEST_F(GltfSharing, colours_and_morph_targets_keep_meshes_apart) {
    add_floats("VEC3", {0, 0, 0, 1, 0, 0, 2, 1, 1});
    const std::string start = "'attributes':{'POSITION':0";
    EXPECT_EQ(meshes_of({start + "}", start + ",'COLOR_0':0}", start + ",'COLOR_0':1}",
                         start + "},'targets':[{'POSITION':0}]", start + "},'targets':[{'POSITION':1}]",
                         start + "},'targets':[{},{'POSITION':0}]", start + "},'targets':[{'POSITION':0},{}]"}),
              (Numbers{0, 1, 2, 3, 4, 5, 3}));
}

TEST_F(GltfSharing, each_instance_keeps_the_name_of_its_own_mesh_and_is_cooked_once) {
    const std::string rest = "','primitives':[{'attributes':{'POSITION':0}}]}";
    set("meshes",
        "[{'name':'door" + rest + ",{'name':'hatch" + rest + ",{'name':'door" + rest + ",{'name':'" + rest + ']');
    set("nodes", "[{'mesh':1},{'mesh':2},{'mesh':3},{'mesh':0},{'mesh':1}]");
    size_t cooked = 0;
    const Scene scene = read({.progress = [&](size_t done, size_t /*total*/) { cooked = done; }});
    std::vector<std::string> names;
    names.reserve(scene.instances.size());
    for (const Instance& instance : scene.instances) names.push_back(scene.mesh_name(instance));
    EXPECT_EQ(names, (std::vector<std::string>{"hatch", "door", "", "door", "hatch"}));
    EXPECT_EQ(scene.mesh_names.size(), 2);
    EXPECT_EQ(cooked, 1);
}

}  // namespace
}  // namespace cullis::scene
