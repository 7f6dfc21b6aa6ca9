#include <cmath>
#include <glm/mat3x2.hpp>

#include "gltf_fixture.hpp"
#include "image_writer.hpp"
#include "near.hpp"

namespace cullis::scene {
namespace {

using Filter = Sampler::Filter;
using Mipmaps = Sampler::Mipmaps;
using Wrap = Sampler::Wrap;

/// The triangle has the first material. Textures 0 and 1 are sound, 2 has a missing image, and 3 has only an AVIF.
class GltfTexture : public Gltf {
protected:
    GltfTexture() {
        write("a.png", Png().file());
        set("images", "[{'name':'a','uri':'a.png'},{'name':'b','uri':'a.png'},{'uri':'missing.png'}]");
        set("samplers", "[{}]");
        set("textures",
            "[{'source':0,'sampler':0},{'source':1},{'source':2},{'extensions':{'EXT_texture_avif':{'source':2}}}]");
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
    set("materials", "[{'emissiveTexture':{'index':2}},{'normalTexture':{'index':2}}]");
    set_primitive("'material':0,'mode':1,'attributes':{'POSITION':0}");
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

TEST_F(GltfTexture, a_filter_or_wrap_mode_that_means_nothing_leaves_the_default) {
    EXPECT_EQ(sampler_of("'magFilter':9987,'minFilter':-1,'wrapS':0,'wrapT':33071"), Sampler{.wrap_v = Wrap::clamp});
}

TEST_F(GltfTexture, a_damaged_texture_or_sampler_is_named) {
    set("samplers", "[{'magFilter':'LINEAR'}]");
    EXPECT_TRUE(refused("samplers[0].magFilter: must be a number"));
    set("samplers", "[{}]");
    set("materials", "[{'emissiveTexture':{'index':0,'extensions':{'KHR_texture_transform':{'scale':[1e99,1]}}}}]");
    EXPECT_TRUE(refused("materials[0].emissiveTexture.extensions.KHR_texture_transform: is not finite"));
    set("textures", "[{'source':0,'sampler':1}]");
    EXPECT_TRUE(refused("textures[0].sampler: there is no samplers[1]"));
    set("textures", "[{'source':3}]");
    EXPECT_TRUE(refused("textures[0].source: there is no images[3]"));
    set("textures", "");
    EXPECT_TRUE(refused("materials[0].emissiveTexture.index: there is no textures[0]"));
}

TEST_F(GltfTexture, what_cannot_be_drawn_is_passed_over_in_one_warning) {
    set("materials", R"([{'normalTexture':{'index':3}, 'emissiveTexture':{'index':2,'texCoord':2},
        'occlusionTexture':{'index':0,'texCoord':1}, 'pbrMetallicRoughness':{'baseColorTexture':{'index':0}}}])");
    const Material material = read().materials.at(0);
    EXPECT_TRUE(material.base_colour_texture && material.occlusion_texture);
    EXPECT_FALSE(material.normal_texture || material.emissive_texture);
    EXPECT_EQ(warning(),
              "used material factors in place of textures with no PNG, JPEG or WebP; "
              "ignored textures on a material's third UV set");
}

TEST_F(GltfTexture, an_extension_that_refines_a_material_is_passed_over_in_silence) {
    set("materials", "[{'extensions':{'KHR_materials_sheen':{'sheenColorTexture':{'index':2}},'ACME_paint':7}}]");
    EXPECT_EQ(warning(), "");
}

TEST_F(GltfTexture, a_webp_is_preferred_to_its_fallback) {
    set("textures", "[{'source':2,'extensions':{'EXT_texture_webp':{'source':1}}}]");
    EXPECT_EQ(read().images.at(0).name, "b");
}

TEST_F(GltfTexture, a_basis_texture_uses_its_fallback_or_else_the_factors_with_a_warning) {
    const std::string basis = "'extensions':{'KHR_texture_basisu':{'source':2}}}]";
    set("textures", "[{'source':1," + basis);
    EXPECT_EQ(read().images.at(0).name, "b");
    EXPECT_EQ(warning(), "");
    for (const char* start : {"[{", "[{'source':2,"}) {
        set("textures", start + basis);
        EXPECT_FALSE(read().materials.at(0).emissive_texture);
        EXPECT_TRUE(warning().starts_with("used material factors in place of Basis textures")) << warning();
    }
}

TEST_F(GltfTexture, a_transform_scales_then_turns_then_offsets) {
    set("materials", R"([{'emissiveTexture':{'index':0,'extensions':{'KHR_texture_transform':
        {'scale':[2,3],'rotation':1.5707963268,'offset':[10,20]}}}}])");
    const glm::mat3x2 image_from_uv = read().materials.at(0).emissive_texture.value_or(Texture{}).image_from_uv;
    EXPECT_TRUE(near(glm::dvec3(image_from_uv * glm::vec3(1, 1, 1), 0), {13, 18, 0}));
}

TEST_F(GltfTexture, any_two_uv_sets_find_a_place_and_a_transform_may_choose_one) {
    add_floats("VEC2", {7, 0, 7, 0, 7, 0});
    add_floats("VEC2", {4, 0, 4, 0, 4, 0});
    set_attributes(",'TEXCOORD_7':1,'TEXCOORD_4':2");
    set("materials", R"([{'normalTexture':{'index':0,'texCoord':7},
        'emissiveTexture':{'index':0,'texCoord':1,'extensions':{'KHR_texture_transform':{'texCoord':4}}}}])");
    const Scene scene = read();
    const auto u_of = [&](const std::optional<Texture>& texture) {
        return scene.meshes.at(0).texturing.at(0).uvs.at(texture.value_or(Texture{}).uv_set).x;
    };
    EXPECT_EQ(u_of(scene.materials.at(0).normal_texture), 7);
    EXPECT_EQ(u_of(scene.materials.at(0).emissive_texture), 4);
}

TEST_F(GltfTexture, specular_glossiness_has_srgb_textures_and_transmission_a_linear_one) {
    set("materials", R"([{'pbrMetallicRoughness':{'baseColorTexture':{'index':2}}, 'extensions':{
        'KHR_materials_pbrSpecularGlossiness':{'diffuseTexture':{'index':0},'specularGlossinessTexture':{'index':1}},
        'KHR_materials_transmission':{'transmissionFactor':1,'transmissionTexture':{'index':1}}}}])");
    const Scene scene = read();
    EXPECT_EQ(describe(scene, scene.materials.at(0).base_colour_texture), "a sRGB 0");
    EXPECT_EQ(describe(scene, scene.materials.at(0).metallic_roughness_texture), "b sRGB 0");
    EXPECT_EQ(describe(scene, scene.materials.at(0).transmission_texture), "b linear 0");
}

TEST_F(GltfTexture, an_unlit_material_has_only_its_base_colour) {
    set("materials",
        R"([{'extensions':{'KHR_materials_unlit':{}}, 'emissiveFactor':[1,1,1], 'normalTexture':{'index':2},
        'pbrMetallicRoughness':{'baseColorTexture':{'index':0},'metallicRoughnessTexture':{'index':2}}}])");
    const Scene scene = read();
    EXPECT_TRUE(scene.materials.at(0).unlit && scene.materials.at(0).emissive == glm::vec3(0));
    EXPECT_EQ(describe(scene, scene.materials.at(0).base_colour_texture), "a sRGB 0");
    EXPECT_EQ(scene.images.size(), 1);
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
