include!("../robot.rs");

struct Pinned(core::marker::PhantomPinned);

impl Future for Pinned {
    type Output = ();

    fn poll(self: core::pin::Pin<&mut Self>, _: &mut core::task::Context<'_>) -> core::task::Poll<()> {
        core::task::Poll::Pending
    }
}

bt! {
    tree Subject for Robot {
        Async::<Pinned>(|_| Pinned(core::marker::PhantomPinned))
    }
}

fn main() {
    exercise(Subject::new());
}
