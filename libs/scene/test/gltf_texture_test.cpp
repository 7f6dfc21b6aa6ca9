#include <cmath>

#include "gltf_writer.hpp"
#include "image_writer.hpp"

namespace cullis::scene {
namespace {

using Filter = Sampler::Filter;
using Mipmaps = Sampler::Mipmaps;
using Wrap = Sampler::Wrap;

/// The triangle has the first material. Textures 0 and 1 are sound, 2 has a missing image, and 3 has only a WebP.
class GltfTexture : public Gltf {
protected:
    GltfTexture() {
        write("a.png", Png().file());
        set("images", "[{'name':'a','uri':'a.png'},{'name':'b','uri':'a.png'},{'uri':'missing.png'}]");
        set("samplers", "[{}]");
        set("textures",
            "[{'source':0,'sampler':0},{'source':1},{'source':2},{'extensions':{'EXT_texture_webp':{'source':2}}}]");
        set("materials", "[{'emissiveTexture':{'index':0}}]");
        set_attributes("");
    }

    void set_attributes(const std::string& more) {
        set_primitive("'material':0,'attributes':{'POSITION':0" + more + '}');
    }

    Sampler sampler_of(const std::string& members) {
        set("samplers", "[{" + members + "}]");
        return read().materials.at(0).emissive_texture.value_or(Texture{}).sampler;
    }
};

/// An image's name and colour space, and the UV set.
std::string describe(const Scene& scene, const std::optional<Texture>& texture) {
    if (!texture) return "none";
    const Image& image = scene.images.at(texture->image);
    EXPECT_EQ(image.texels, (Texels{{10, 20, 30, 255}}));
    return image.name + (image.is_srgb ? " sRGB " : " linear ") + std::to_string(texture->uv_set);
}

TEST_F(GltfTexture, each_of_the_five_textures_has_its_image_colour_space_and_uv_set) {
    set("materials",
        R"([{'pbrMetallicRoughness':{'baseColorTexture':{'index':0},'metallicRoughnessTexture':{'index':1}},
                          'normalTexture':{'index':0,'scale':-2}, 'emissiveTexture':{'index':0,'texCoord':1},
                          'occlusionTexture':{'index':1,'texCoord':1,'strength':0.25}}])");
    const Scene scene = read();
    const Material& material = scene.materials.at(0);
    EXPECT_EQ(describe(scene, material.base_colour_texture), "a sRGB 0");
    EXPECT_EQ(describe(scene, material.metallic_roughness_texture), "b linear 0");
    EXPECT_EQ(describe(scene, material.normal_texture), "a linear 0");
    EXPECT_EQ(describe(scene, material.occlusion_texture), "b linear 1");
    EXPECT_EQ(describe(scene, material.emissive_texture), "a sRGB 1");
    EXPECT_TRUE(material.normal_scale == -2 && material.occlusion_strength == 0.25);
    EXPECT_EQ(scene.images.size(), 3);
    EXPECT_TRUE(scene.warnings.empty());
}

TEST_F(GltfTexture, images_that_no_drawn_primitive_uses_are_not_read) {
    set("materials", "[{'alphaMode':'BLEND','emissiveTexture':{'index':2}},{'normalTexture':{'index':2}}]");
    const Scene scene = read();
    EXPECT_TRUE(scene.images.empty());
    EXPECT_FALSE(scene.materials.at(0).emissive_texture || scene.materials.at(1).normal_texture);
}

TEST_F(GltfTexture, every_filter_and_wrap_mode_is_read) {
    EXPECT_EQ(sampler_of(""), Sampler{});
    EXPECT_EQ(sampler_of("'magFilter':9729,'minFilter':9987,'wrapS':10497"), Sampler{});
    EXPECT_EQ(sampler_of("'magFilter':9728,'wrapS':33648,'wrapT':33071"),
              (Sampler{.magnify = Filter::nearest, .wrap_u = Wrap::mirror, .wrap_v = Wrap::clamp}));
    EXPECT_EQ(sampler_of("'minFilter':9728"), (Sampler{.minify = Filter::nearest, .mipmaps = Mipmaps::none}));
    EXPECT_EQ(sampler_of("'minFilter':9729"), Sampler{.mipmaps = Mipmaps::none});
    EXPECT_EQ(sampler_of("'minFilter':9984"), (Sampler{.minify = Filter::nearest, .mipmaps = Mipmaps::nearest}));
    EXPECT_EQ(sampler_of("'minFilter':9985"), Sampler{.mipmaps = Mipmaps::nearest});
    EXPECT_EQ(sampler_of("'minFilter':9986"), Sampler{.minify = Filter::nearest});
}

TEST_F(GltfTexture, a_damaged_texture_or_sampler_is_named) {
    set("samplers", "[{'magFilter':9987}]");
    EXPECT_TRUE(refused("samplers[0].magFilter: 9987 is not a magnification filter"));
    set("textures", "[{'source':0,'sampler':1}]");
    EXPECT_TRUE(refused("textures[0].sampler: there is no samplers[1]"));
    set("textures", "[{'source':3}]");
    EXPECT_TRUE(refused("textures[0].source: there is no images[3]"));
    set("textures", "");
    EXPECT_TRUE(refused("materials[0].emissiveTexture.index: there is no textures[0]"));
}

TEST_F(GltfTexture, what_cannot_be_drawn_is_passed_over_in_one_warning) {
    set("materials", R"([{'normalTexture':{'index':3}, 'occlusionTexture':{'index':2,'texCoord':2},
                          'emissiveTexture':{'index':0,'extensions':{'KHR_texture_transform':{}}},
                          'extensions':{'KHR_materials_sheen':{'sheenColorTexture':{'index':2}}}}])");
    const Scene scene = read();
    EXPECT_FALSE(scene.materials.at(0).normal_texture || scene.materials.at(0).occlusion_texture);
    EXPECT_EQ(describe(scene, scene.materials.at(0).emissive_texture), "a sRGB 0");
    EXPECT_EQ(scene.warnings, std::vector{(folder() / "a.glb").string() +
                                          ": ignored textures with no PNG or JPEG, textures on UV sets above 1, "
                                          "texture transforms and textures of material extensions"});
}

TEST_F(GltfTexture, both_uv_sets_and_tangents_reach_the_mesh) {
    set("materials", "[{'normalTexture':{'index':0},'occlusionTexture':{'index':0,'texCoord':1}}]");
    add_floats("VEC2", {0, 1, -2, 3, NAN, 5});
    add_view(bytes_of<uint16_t>({0, 65535, 65535, 0, 0, 0}));
    add_accessor("'bufferView':2,'componentType':5123,'normalized':true,'type':'VEC2','count':3");
    add_floats("VEC4", {2, 0, 0, 1, 0, 1, 0, -1, 0, 0, 0, 1});
    set_attributes(",'NORMAL':0,'TEXCOORD_0':1,'TEXCOORD_1':2,'TANGENT':3");
    const std::vector<Texturing> texturing = read().meshes.at(0).texturing;
    ASSERT_EQ(texturing.size(), 3);
    EXPECT_TRUE(texturing[0].uvs == (std::array{glm::vec2(0, 1), glm::vec2(0, 1)}));
    EXPECT_TRUE(texturing[1].uvs == (std::array{glm::vec2(-2, 3), glm::vec2(1, 0)}));
    EXPECT_TRUE(texturing[2].uvs[0] == glm::vec2(0));
    EXPECT_TRUE(texturing[0].tangent == glm::vec4(1, 0, 0, 1));
    EXPECT_TRUE(texturing[1].tangent == glm::vec4(0, 1, 0, -1));
    EXPECT_TRUE(texturing[2].tangent == glm::vec4(0));

    set_attributes(",'TEXCOORD_0':1,'TANGENT':3");
    EXPECT_TRUE(read().meshes.at(0).texturing.at(0).tangent == glm::vec4(0)) << "tangents count only with normals";
}

TEST_F(GltfTexture, uvs_follow_their_vertices_out_of_a_shared_array) {
    add_floats("VEC3", {0, 0, 0, 1, 0, 0, 2, 1, 0, 3, 5, 0});
    add_floats("VEC2", {0, 0, 1, 0, 2, 0, 3, 0});
    add_view(bytes_of<uint8_t>({3, 1, 2}));
    add_accessor("'bufferView':3,'componentType':5121,'type':'SCALAR','count':3");
    set_primitive("'material':0,'indices':3,'attributes':{'POSITION':1,'TEXCOORD_0':2}");
    const Mesh mesh = read().meshes.at(0);
    for (size_t i = 0; i < 3; ++i) EXPECT_EQ(mesh.texturing.at(i).uvs[0].x, mesh.vertices.at(i).position.x);
}

TEST_F(GltfTexture, a_primitive_has_texturing_exactly_when_its_material_has_a_texture) {
    EXPECT_EQ(read().meshes.at(0).texturing.size(), 3);
    add_floats("VEC2", {0, 0});
    set_attributes(",'TEXCOORD_0':1");
    EXPECT_TRUE(refused("meshes[0].primitives[0].attributes.TEXCOORD_0: there must be as many UVs as positions"));
    set("materials", "[{}]");
    EXPECT_TRUE(read().meshes.at(0).texturing.empty());
}

}  // namespace
}  // namespace cullis::scene
