//! No input may panic the macro, overflow its stack, or make it emit anything but Rust.

use bt_syntax::errors::Errors;
use bt_syntax::limits::{SYN_BUDGET, too_deep_for_syn};
use bt_syntax::parse::{self, Argument, Arm, Parsed, WrittenNode};
use bt_syntax::tokens::trees;
use fastrand::Rng;
use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use quote::quote;

use crate::{compile_tree, validate};

const SEEDS: [&str; 7] = [
    r#"#[doc = "x"] #[expect(unused)] pub const tree Picker<'a, P: Pin, const N: usize>(speed: u8, mover: Move<'a>) for &mut Board<'_, P> where P: Copy {
        ReactiveSequence(halt_first) {
            "IsSafe": Condition(|r| !r.stop && speed > 1),
            Timeout(1.5s) { Action(Move::<u8, P>::new(SHELF), on_halted = |r| r.brake()) },
            #[cfg(unix)] Parallel(success = 1, failure = N) { Action(mover), Retry(3) { Action(Grip(1, 2)) }, Probe(pin) },
            Switch(|r| &r.mode) { Mode::A | Mode::B(1..=3) if speed < 3 => Sleep(LIMIT), _ => Control(Vote { n: 1 }) { AlwaysSuccess, Action::<T>(t()) } },
        }
    }"#,
    r"for Robot {
        TryCatch {
            Scope(enter = |r| r.on(), exit = move |r: &mut Robot| -> Result<(), E> { Ok(()) }) { Async(|_| async {}) },
            IfThenElse { Condition(<A as B>::new()), Repeat(forever) { SubTree(grip, context = |r| &mut r.hand) } },
            ParallelAll(failure = 2) { Delay(Duration::from_secs(2)) { RunOnce { AlwaysRunning } }, Decorator(Rate) { Sleep(|r| r.pause) } },
        }
    }",
    r"#[derive(Clone, PartialEq)] tree Report<F>(limit: Duration) for impl Link + Clock {
        OnError(|l, fault: Fault| l.note(fault)) { Finally {
            Retry(3, pause = 2s..limit, jitter = |l| l.random()) { Afresh { Timeout(1s, else = Fault::Stuck) {
                Async::<F>(|l| l.send(), on_done = |l, sent| l.keep(sent)) } } },
            Repeat(while = |l| l.busy(), every = 5ms) { Sequence {
                WaitUntil(ready, held = 20ms), Action(GPS, preempts = false), SubTree(Grip::new(), view = |l| Hand { now: l.now() }) } },
        } }
    }",
    r"for Board<'_> {
        OnError(move |b, fault| b.fault = fault) { Switch(mode) {
            m if modes.contains(&m) && Limit { m, high }.holds() => WakeEvery(1min) { PollFn(|b, task| b.poll(task), else = Fault::Code(code)) },
            _ => Scope(on_halted = stop(0)) { Action(work) },
        } }
    }",
    r"#[derive(Clone)] #[cfg_attr(a, derive(serde::Serialize))] tree Clean<'a, E>(rooms: u8) for Link<'a> else Fault<E> where E: Copy {
        Suspend(while = |r| r.must_charge) {
            Let(cup: Result<&'a Cup, u8> = |r| r.find(rooms), preempts = false) { Using {
                Async(|l| async { l.modem.lock().await.attach().await }, else = Fault::Cup(*cup)),
                SubTree(|r| { let at = r.at; Grasp::<E>::new(at, *cup) }, view = |r| Hand { cup }),
                Finally { Retry(3, pause = (|_| cup.wait())..5s) { Probe(f) }, Sleep(1s) },
            } },
            Watch(speed = |r| r.speed, r#type = Robot::kind) { SubTree::<Dock>(|r| dock(r)) },
        }
    }",
    r"for Robot else Fault {
        Let(n: _ = { let first = 1; move |_| first }) { Switch(|r| r.mode) {
            Some(m) if m > *n => Suspend(while = low) { SubTree(move |r| -> Grip { grip(*n) }) },
            _ => Let(n: Vec<u8>= |_| vec![*n]) { Async(|_| { let n = n.len(); async move { n > 1 } }) },
        } }
    }",
    "tree Tiny for () { Retry(n) { Sleep(20ms) } }",
];

const SPICE: &str = r#"0 -1 256 1e400s 1e-400h 0x10ms 99999999999999999999999999999999999999999h 1.s 2µs "" "{speed}" b"x" c"x" 'c' 'a r#for _
    impl dyn for tree const where if as else while move async mut < > , ; : :: = => -> | # ! & . .. () [] {}"#;

fn compile(tree: &TokenStream) -> TokenStream {
    compile_tree(quote!(bt_core [true] #tree))
}

fn every_token(stream: TokenStream, all: &mut Vec<TokenTree>) {
    for token in stream {
        if let TokenTree::Group(group) = &token {
            every_token(group.stream(), all);
        }
        all.push(token);
    }
}

/// Changes about one token in `rarity`.
fn mutate(stream: TokenStream, pool: &[TokenTree], rarity: usize, rng: &mut Rng) -> TokenStream {
    const DELIMITERS: [Delimiter; 4] =
        [Delimiter::Brace, Delimiter::Bracket, Delimiter::Parenthesis, Delimiter::None];
    let mut mutated = Vec::new();
    for mut token in stream {
        if let TokenTree::Group(group) = &token {
            token = Group::new(group.delimiter(), mutate(group.stream(), pool, rarity, rng)).into();
        }
        let other = rng.choice(pool).unwrap().clone();
        match rng.usize(..rarity * 6) {
            0 => {}
            1 => mutated.push(other),
            2 => mutated.extend([other, token]),
            3 => mutated.extend([token.clone(), token]),
            4 => mutated.push(Group::new(rng.choice(DELIMITERS).unwrap(), token.into()).into()),
            5 => break,
            _ => mutated.push(token),
        }
    }
    mutated.into_iter().collect()
}

fn error_count(expansion: &TokenStream) -> usize {
    expansion.to_string().matches("compile_error").count()
}

/// Whether the code that the macro passes on unread is Rust. It answers for all the rest.
fn holds_only_rust(tree: &TokenStream) -> bool {
    let input = quote!(bt_core [true] #tree);
    let Ok(Parsed::Tree { header, body, .. }) = parse::invocation(input, &mut Errors::default())
    else {
        return true;
    };
    let mut attributes = header.named.iter().flat_map(|named| &named.attributes);
    attributes.all(|attribute| syn::parse2::<syn::Meta>(attribute.brackets.stream()).is_ok())
        && body.iter().flat_map(|body| &body.nodes).all(is_rust)
}

fn is_rust(node: &WrittenNode) -> bool {
    let is_expression = |code: TokenStream| syn::parse2::<syn::Expr>(code).is_ok();
    node.arguments
        .iter()
        .all(|Argument { value, .. }| value.tokens().is_empty() || is_expression(quote!(#value)))
        && node.ty.iter().all(|ty| syn::parse2::<syn::Type>(quote!(#ty)).is_ok())
        && node.arm.iter().all(|Arm { pattern, guard, .. }| {
            let guard = guard.iter();
            is_expression(quote!(match x { #(#pattern)* #(if #guard)* => {} }))
        })
        && node.children.iter().flat_map(|block| &block.nodes).all(is_rust)
}

#[test]
fn the_seeds_are_valid() {
    for seed in SEEDS {
        assert_eq!(validate::tests::errors_with(true, seed), [""; 0]);
    }
}

#[test]
fn the_seeds_expand_to_rust_without_an_error() {
    for seed in SEEDS {
        let expansion = compile(&seed.parse().unwrap());
        assert_eq!(error_count(&expansion), 0, "{expansion}");
        syn::parse2::<syn::Block>(quote!({ #expansion })).unwrap();
    }
}

#[test]
fn mutated_trees_give_rust_with_a_tree_or_an_error() {
    expand_mutated_trees(200);
}

#[test]
#[ignore = "takes many seconds; `.ci/tests` runs it"]
fn so_do_many_more() {
    expand_mutated_trees(1_500);
}

fn expand_mutated_trees(cases: u64) {
    let mut pool = trees(SPICE.parse().unwrap());
    pool = [&pool[..], &pool, &pool].concat();
    for seed in SEEDS {
        every_token(seed.parse().unwrap(), &mut pool);
    }
    let (mut accepted, mut refused) = (0, 0);
    for case in 0..cases {
        let mut rng = Rng::with_seed(case);
        let seed = rng.choice(SEEDS).unwrap();
        let rarity = rng.choice([5, 30, 150]).unwrap();
        let input = mutate(seed.parse().unwrap(), &pool, rarity, &mut rng);
        let expansion = std::panic::catch_unwind(|| compile(&input))
            .unwrap_or_else(|_| panic!("case {case}: {input}"));
        assert!(!expansion.is_empty(), "case {case}: {input}");
        if !holds_only_rust(&input) {
            continue;
        }
        if let Err(error) = syn::parse2::<syn::Block>(quote!({ #expansion })) {
            panic!("case {case}: {error}: {input}");
        }
        *(if error_count(&expansion) == 0 { &mut accepted } else { &mut refused }) += 1;
    }
    assert!(accepted.min(refused) > cases / 10, "{accepted} accepted, {refused} refused");
}

/// A test thread has a quarter of rustc's stack.
#[test]
fn no_kind_of_nesting_overflows_the_stack() {
    let nestings = [
        ("(", ")"),
        ("{", "}"),
        ("[", "]"),
        ("&", ""),
        ("!", ""),
        ("|a, b| ", ""),
        ("a + ", ""),
        ("A::<u8, ", ">"),
        ("<", "as T>::A"),
        ("*const ", ""),
        ("|| ", ""),
        ("return ", ""),
        ("a = ", ""),
        ("fn() -> ", ""),
        ("if a {", "}"),
        ("if a {} else ", ""),
        ("if ", " {}"),
        ("a.b().", ""),
        ("a && ", ""),
        ("- ", ""),
        (".. ", ""),
        ("a @ ", ""),
        ("m!(", ")"),
        ("bt!{ for C { Inverter { Action(", ") } } }"),
        ("matches!(a, b if ", ")"),
    ];
    let places = [
        "tree T(x: u8) for R { Action(|r| @) }",
        "tree T(x: [u8; @]) for R { Action(@, on_halted = @) }",
        "for R { Switch(f) { _ if @ => Async(|r| async { @ }), _ => AlwaysSuccess } }",
        "tree T for @ { AlwaysSuccess }",
        "tree T for R else @ { AlwaysSuccess }",
        "tree T for R { Let(x: @ = f) { SubTree(|r| @) } }",
        "tree T for R { Let(x: u8 = f) { Async(|r| @) } }",
        "for R { Switch(f) { @ => Sleep(@), _ if @ => Action::<@>(@) } }",
    ];
    for (open, close) in nestings {
        let nested = |depth| format!("{}x{}", open.repeat(depth), close.repeat(depth));
        let depths: Vec<_> = (0..=SYN_BUDGET).collect();
        let deepest = depths.partition_point(|&depth| {
            too_deep_for_syn(&trees(nested(depth).parse().unwrap())).is_none()
        });
        // The tokens around it count too, so the deepest that reaches syn is a little less.
        for depth in [deepest * 8 / 10, deepest - 1, 1_000] {
            for place in places {
                assert!(!compile(&place.replace('@', &nested(depth)).parse().unwrap()).is_empty());
            }
        }
    }
}

#[test]
fn each_limit_is_exact_and_gives_one_error() {
    let levels = |count: usize| {
        format!("{}AlwaysSuccess{}", "Inverter {".repeat(count - 1), "}".repeat(count - 1))
    };
    let children = |count: usize| format!("Sequence {{ {} }}", "AlwaysSuccess,".repeat(count));
    let nodes = |count: usize| {
        let (groups, rest) = ((count - 1) / 100, (count - 1) % 100);
        format!(
            "Sequence {{ {} {} }}",
            format!("{},", children(99)).repeat(groups),
            "AlwaysSuccess,".repeat(rest)
        )
    };
    let errors =
        |body: String| error_count(&compile(&format!("for () {{ {body} }}").parse().unwrap()));
    assert_eq!([levels(64), children(255), nodes(4096)].map(errors), [0; 3]);
    assert_eq!([levels(65), children(256), nodes(4097), levels(3_000)].map(errors), [1; 4]);
}
