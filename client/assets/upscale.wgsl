// Scales pixel art by any factor. Each texel stays a sharp square, and only the one screen pixel
// on its border is blended, so pixels look even and do not shimmer as the camera moves.

@group(1) @binding(0) var art: texture_2d<f32>;
@group(1) @binding(1) var linear: sampler;

@fragment
fn fs_main(@location(0) uv: vec2<f32>, @location(1) color: vec4<f32>) -> @location(0) vec4<f32> {
    let size = vec2<f32>(textureDimensions(art));
    let texel = uv * size;
    let border = floor(texel + 0.5);
    let across = clamp((texel - border) / min(fwidth(texel), vec2(1.0)), vec2(-0.5), vec2(0.5));
    let light = color * textureSampleLevel(art, linear, (border + across) / size, 0.0);
    // The renderer defines this. Most windows apply the screen's gamma themselves.
    if WINDOW_TAKES_LINEAR {
        return light;
    }
    return pow(light, vec4(1.0 / 2.2));
}
