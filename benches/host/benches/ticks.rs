//! Times a script of 1,000 steps on every machine. It takes CPU time, which load disturbs less.

use std::hint::black_box;
use std::time::Duration;

use cpu_time::ThreadTime;
use criterion::{Criterion, criterion_group, criterion_main};
use machines::script::{Script, settle};

fn ticks(criterion: &mut Criterion) {
    machines::for_each(|(tree, side), machine| {
        for script in [Script::Steady, Script::Eventful] {
            let steps: Vec<_> = script.steps().collect();
            let start = settle(machine);
            let mut world = start.clone();
            criterion.bench_function(&format!("{tree}, {side}, {}", script.name()), |bencher| {
                bencher.iter_custom(|rounds| {
                    let began = ThreadTime::now();
                    for _ in 0..rounds {
                        // Or the steady script would run into the charger's timeouts.
                        world.millis = start.millis;
                        for step in &steps {
                            black_box(step.perform(machine, &mut world));
                        }
                    }
                    began.elapsed()
                });
            });
        }
    });
}

criterion_group! {
    name = benches;
    config = Criterion::default()
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(1))
        .sample_size(20);
    targets = ticks
}
criterion_main!(benches);
