#include "gltf_fixture.hpp"

namespace cullis::scene {
namespace {

TEST_F(Gltf, material_factors_are_read) {
    set("materials", R"([{}, {'name':'brass','doubleSided':true,'alphaMode':'MASK','emissiveFactor':[0,0.5,2],
        'pbrMetallicRoughness':{'baseColorFactor':[0.5,0.25,7,0.1],'metallicFactor':0.75,'roughnessFactor':-1}}])");
    set_primitive("'attributes':{'POSITION':0},'material':1");
    const Scene scene = read();
    ASSERT_EQ(scene.materials.size(), 2);
    const Material& material = scene.materials.at(scene.meshes.at(0).meshlets.at(0).material);
    EXPECT_EQ(material.name, "brass");
    EXPECT_TRUE(material.base_colour == glm::vec3(0.5, 0.25, 1) && material.emissive == glm::vec3(0, 0.5, 2));
    EXPECT_TRUE(material.metallic == 0.75f && material.roughness == 0 && material.double_sided);
}

TEST_F(Gltf, a_primitive_with_no_material_has_the_default) {
    set("materials", "[{'pbrMetallicRoughness':{'metallicFactor':0}}]");
    const Scene scene = read();
    const Material& material = scene.materials.at(scene.meshes.at(0).meshlets.at(0).material);
    EXPECT_TRUE(material.base_colour == glm::vec3(1) && material.metallic == 1 && material.roughness == 1);
}

TEST_F(Gltf, alpha_and_transmission_are_read) {
    set("materials", R"([{'pbrMetallicRoughness':{'baseColorFactor':[1,1,1,0.25]},'alphaMode':'BLEND'},
        {'alphaMode':'MASK'}, {'alphaMode':'MASK','alphaCutoff':0.75},
        {'extensions':{'KHR_materials_transmission':{'transmissionFactor':0.5}}},
        {'extensions':{'KHR_materials_transmission':{}}}])");
    const std::vector<Material> materials = read().materials;
    EXPECT_TRUE(materials.at(0).alpha == 0.25 && materials[0].alpha_mode == AlphaMode::blend);
    EXPECT_TRUE(materials.at(1).alpha_mode == AlphaMode::mask && materials[1].alpha_cutoff == 0.5);
    EXPECT_EQ(materials.at(2).alpha_cutoff, 0.75);
    EXPECT_TRUE(materials.at(3).transmission == 0.5 && materials[3].alpha_mode == AlphaMode::opaque);
    EXPECT_FALSE(materials.at(4).is_blended());
}

TEST_F(Gltf, emissive_strength_multiplies_the_factor_and_stays_finite) {
    set("materials",
        R"([{'emissiveFactor':[0,0.5,1],'extensions':{'KHR_materials_emissive_strength':{'emissiveStrength':8}}},
        {'emissiveFactor':[0,1e300,1],'extensions':{'KHR_materials_emissive_strength':{'emissiveStrength':1e300}}}])");
    const std::vector<Material> materials = read().materials;
    EXPECT_TRUE(materials.at(0).emissive == glm::vec3(0, 4, 8));
    EXPECT_TRUE(materials.at(1).emissive == glm::vec3(0, 1e6, 1e6));
}

TEST_F(Gltf, specular_glossiness_takes_the_place_of_its_metallic_roughness_fallback) {
    set("materials",
        R"([{'pbrMetallicRoughness':{'baseColorFactor':[0,0,0,0]},'extensions':{'KHR_materials_pbrSpecularGlossiness':
        {'diffuseFactor':[1,0.5,0,0.25],'specularFactor':[0,0.5,1],'glossinessFactor':0.75}}}])");
    const Material material = read().materials.at(0);
    EXPECT_TRUE(material.base_colour == glm::vec3(1, 0.5, 0) && material.alpha == 0.25);
    EXPECT_TRUE(material.specular == glm::vec3(0, 0.5, 1) && material.roughness == 0.25);
}

}  // namespace
}  // namespace cullis::scene
