use std::sync::OnceLock;
use statewise_core::Random;
pub fn tp(i: usize, random: &mut Random, default: &[f32]) -> f32 {
    static T: OnceLock<Vec<Option<Vec<f32>>>> = OnceLock::new();
    random.pick(T.get_or_init(|| (0..60).map(|i| std::env::var(format!("T{i}")).ok().map(|v| v.split(',').map(|v| v.parse().unwrap()).collect())).collect())[i].as_deref().unwrap_or(default))
}
pub fn t(i: usize, default: f32) -> f32 { tp(i, &mut Random::new(0), &[default]) }
