// Writes the fuzzer's first inputs into a folder: small, sound files that between them use all that the reader reads.

#include <filesystem>
#include <fstream>
#include <iostream>
#include <stdexcept>

#include "gltf_writer.hpp"
#include "image_writer.hpp"
#include "stream_writer.hpp"

namespace cullis::scene {
namespace {

GltfWriter nodes() {
    GltfWriter file;
    file.add_floats("VEC4", {0, 0, 0, 1, 0, 1, 0, 0, 1, 0, 0, 0});
    file.set("extensionsRequired", "['EXT_mesh_gpu_instancing','KHR_materials_sheen']");
    file.set("cameras", R"([{'type':'perspective','perspective':{'yfov':1,'znear':0.1}},
        {'name':'c','type':'orthographic','orthographic':{'ymag':1,'znear':0,'zfar':9}}])");
    file.set("nodes", R"([{'name':'n','children':[1,2],'translation':[1,2,3],'rotation':[0,0,0,1],'scale':[1,1,2]},
        {'camera':0,'matrix':[1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1]},{'camera':1,'mesh':0},
        {'mesh':0,'extensions':{'EXT_mesh_gpu_instancing':{'attributes':{'TRANSLATION':0,'ROTATION':1,'SCALE':0}}}}])");
    file.set("scenes", "[{},{'name':'s','nodes':[0,3]}]");
    file.set("scene", "1");
    return file;
}

GltfWriter lights() {
    GltfWriter file;
    file.set("extensionsRequired", "['KHR_lights_punctual']");
    file.set("extensions", R"({'KHR_lights_punctual':{'lights':[{'type':'directional','color':[1,0.5,0]},
        {'type':'point','intensity':9,'range':4},{'type':'spot','spot':{'innerConeAngle':0.5,'outerConeAngle':1}}]}})");
    file.set("nodes", R"([{'mesh':0,'children':[1],'extensions':{'KHR_lights_punctual':{'light':0}}},
        {'extensions':{'KHR_lights_punctual':{'light':1}}},{'extensions':{'KHR_lights_punctual':{'light':2}}}])");
    return file;
}

GltfWriter accessors() {
    GltfWriter file;
    file.add_bytes("SCALAR", {0, 1, 2, 1});
    file.add_view(bytes_of<int16_t>({0, 0, 0, 0, 9, 0, 0, 0, 0, 9, 0, 0}), "'byteStride':8");
    file.add_accessor(R"('bufferView':2,'byteOffset':0,'componentType':5122,'normalized':true,'type':'VEC3','count':3,
        'sparse':{'count':1,'indices':{'bufferView':1,'byteOffset':1,'componentType':5121},'values':{'bufferView':0}})");
    file.set("meshes", R"([{'primitives':[{'attributes':{'POSITION':2,'NORMAL':0,'COLOR_0':2},'indices':1,'mode':5},
        {'attributes':{'POSITION':0},'mode':6},{'attributes':{'POSITION':0},'mode':1}]},
        {'name':'m','primitives':[{'attributes':{'POSITION':0}}]},{'primitives':[{'attributes':{'POSITION':0},'mode':6}]}])");
    file.set("nodes", "[{'mesh':0},{'mesh':1},{'mesh':2}]");
    return file;
}

GltfWriter materials() {
    GltfWriter file;
    file.add_floats("VEC2", {0, 0, 1, 0, 0, 1});
    file.add_floats("VEC4", {1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, -1});
    file.set_primitive("'material':0,'attributes':{'POSITION':0,'NORMAL':0,'TEXCOORD_0':1,'TEXCOORD_2':1,'TANGENT':2}");
    file.set("images", "[{'uri':'" + data_uri(Png().file()) + "'},{'uri':'a%20b.ktx2'}]");
    file.set("samplers", "[{'magFilter':9728,'minFilter':9985,'wrapS':33071}]");
    file.set("textures", "[{'source':0,'sampler':0},{'extensions':{'KHR_texture_basisu':{'source':1}}}]");
    file.set("materials", R"([{'alphaMode':'MASK','alphaCutoff':0.2,'doubleSided':true,'emissiveFactor':[1,0,1],
        'pbrMetallicRoughness':{'baseColorFactor':[1,1,0,1],'metallicFactor':0,'baseColorTexture':{'index':0}},
        'normalTexture':{'index':0,'scale':2,'texCoord':2},'occlusionTexture':{'index':1,'strength':1},
        'emissiveTexture':{'index':0,'extensions':{'KHR_texture_transform':{'offset':[1,0],'rotation':1,'texCoord':0}}},
        'extensions':{'KHR_materials_emissive_strength':{'emissiveStrength':2},
        'KHR_materials_transmission':{'transmissionFactor':1,'transmissionTexture':{'index':0}}}},
        {'alphaMode':'BLEND','extensions':{'KHR_materials_unlit':{}}},
        {'extensions':{'KHR_materials_pbrSpecularGlossiness':{'glossinessFactor':1,'specularGlossinessTexture':{'index':0}}}}])");
    return file;
}

GltfWriter image(const std::string& bytes) {
    GltfWriter file;
    file.add_view(bytes);
    file.set_primitive("'material':0,'attributes':{'POSITION':0}");
    file.set("materials", "[{'emissiveTexture':{'index':0}}]");
    file.set("textures", "[{'extensions':{'EXT_texture_webp':{'source':0}}}]");
    file.set("images", "[{'bufferView':1}]");
    return file;
}

GltfWriter skin() {
    GltfWriter file;
    file.add_bytes("VEC4", {0, 1, 0, 0, 1, 0, 0, 0, 1, 9, 9, 9});
    file.add_floats("VEC4", {0.5, 0.5, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0});
    file.add_floats("MAT4",
                    {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 1, 0, 1});
    file.add_floats("SCALAR", {0, 1, 2});
    file.set_primitive("'attributes':{'POSITION':0,'JOINTS_0':1,'WEIGHTS_0':2,'JOINTS_1':1,'WEIGHTS_1':2}");
    file.set("nodes", "[{'mesh':0,'skin':0},{'mesh':0},{'children':[3]},{'matrix':[1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1]}]");
    file.set("scenes", "[{'nodes':[0,1]}]");
    file.set("skins", "[{'joints':[1,3],'inverseBindMatrices':3},{'joints':[0]}]");
    file.set("animations", R"([{'samplers':[{'input':4,'output':2},{'input':4,'output':0,'interpolation':'STEP'}],
        'channels':[{'sampler':0,'target':{'node':3,'path':'rotation'}},{'sampler':1,'target':{'node':1,'path':'scale'}}]}])");
    return file;
}

GltfWriter morphs() {
    GltfWriter file;
    file.add_floats("SCALAR", {0});
    file.add_floats("SCALAR", {0, 0, 0, 0, 0, 1, 0, 1, 0, 1, 0, 0, 0, 0, 0});
    file.add_accessor("'componentType':5126,'type':'VEC3','count':3");
    file.set("meshes", R"([{'weights':[1,0,0,0,0],'primitives':[{'attributes':{'POSITION':0,'NORMAL':0},
        'targets':[{'POSITION':0},{'NORMAL':0},{'POSITION':3},{},{'POSITION':0,'TANGENT':0}]}]}])");
    file.set("nodes", "[{'mesh':0},{'mesh':0,'weights':[0,1]}]");
    file.set("animations", R"([{'samplers':[{'input':1,'output':2,'interpolation':'CUBICSPLINE'}],
        'channels':[{'sampler':0,'target':{'node':1,'path':'weights'}}]}])");
    return file;
}

GltfWriter draco(bool keep_order, int speed) {
    DracoStream stream = draco_grid(3);
    stream.keep_order = keep_order;
    stream.speed = speed;
    const std::vector<float> positions = stream.attributes[0].values;
    stream.attributes.push_back({.components = 3, .values = positions, .as_bytes = true});
    stream.attributes.push_back({.components = 2, .values = {positions.begin(), positions.begin() + 32}});
    GltfWriter file;
    file.add_view(stream.bytes());
    file.add_accessor("'componentType':5126,'type':'VEC3','count':16");
    file.set_primitive(R"('attributes':{'POSITION':1,'COLOR_0':1},'targets':[{'POSITION':1}],
        'extensions':{'KHR_draco_mesh_compression':{'bufferView':1,'attributes':{'POSITION':0,'COLOR_0':1}}})");
    return file;
}

GltfWriter meshopt(const std::string& filter, size_t stride, int version) {
    GltfWriter file;
    const std::string attributes = "'mode':'ATTRIBUTES','count':3,'byteStride':";
    file.add_meshopt_view(meshopt_attributes(file.binary(), 12, version), attributes + "12", "KHR_meshopt_compression");
    file.add_meshopt_view(meshopt_filtered(filter, stride, {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0}),
                          attributes + std::to_string(stride) + ",'filter':'" + filter + "'");
    file.add_meshopt_view(meshopt_triangles({0, 1, 2}), "'mode':'TRIANGLES','count':3,'byteStride':2");
    file.add_meshopt_view(meshopt_indices({0, 2, 1}), "'mode':'INDICES','count':3,'byteStride':4");
    file.add_accessor("'bufferView':1,'componentType':5126,'type':'VEC3','count':3");
    file.add_accessor("'bufferView':2,'componentType':5121,'type':'VEC4','count':3");
    file.add_accessor("'bufferView':3,'componentType':5123,'type':'SCALAR','count':3");
    file.add_accessor("'bufferView':4,'componentType':5125,'type':'SCALAR','count':3");
    file.set("meshes", R"([{'primitives':[{'attributes':{'POSITION':1,'COLOR_0':2},'indices':3},
        {'attributes':{'POSITION':1},'indices':4}]}])");
    return file;
}

void write_seeds(const std::filesystem::path& folder) {
    Texels texels(16, {200, 100, 50, 255});
    texels.resize(32, {20, 60, 220, 128});
    std::filesystem::create_directories(folder);
    std::ofstream(folder / "glb", std::ios::binary) << nodes().glb();
    for (size_t number = 0;
         GltfWriter file :
         {nodes(), lights(), accessors(), materials(), skin(), morphs(), image(Png().file()),
          image(jpeg_file(texels, 4)), image(webp_file(texels, 4)), image(webp_file(texels, 4, false)), draco(true, 5),
          draco(false, 0), draco(false, 7), meshopt("OCTAHEDRAL", 4, 0), meshopt("QUATERNION", 8, 0),
          meshopt("EXPONENTIAL", 16, 1), meshopt("COLOR", 4, 1)}) {
        file.set("buffers",
                 "[{'uri':'a.bin','byteLength':" + std::to_string(file.binary().size()) + "},{'byteLength':1}]");
        std::ofstream(folder / std::to_string(number++), std::ios::binary) << file.json() << '\0' << file.binary();
    }
}

}  // namespace
}  // namespace cullis::scene

int main(int argc, char** argv) try {
    if (argc != 2) throw std::invalid_argument("usage: write_seeds FOLDER");
    cullis::scene::write_seeds(argv[1]);
    return 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
}
