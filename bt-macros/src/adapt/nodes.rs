//! Says which adapter each argument of each kind goes into.

use bt_syntax::catalog::{FIRST, Kind};
use bt_syntax::snippet::Snippet;
use bt_syntax::tokens::trees;
use quote::{quote, quote_spanned};

use super::adapter::{Adapter, at};
use super::errors::Fallible;
use super::hooks::{Output, Role};
use super::output::{Bound, Item, Key};
use super::scope::{Access, Wrapped};
use crate::lower::Plan;
use crate::model::{Future, Local, Operand, ValidNode};
use crate::tokens::{housed, in_pairs};

const MAIN: Key = Key::Argument(FIRST);

impl<'a> Adapter<'a, '_> {
    pub fn visit(&mut self, plan: &'a Plan, node: &'a ValidNode) {
        (self.plan, self.node) = (plan, node);
        let (catch, locals) = (self.catch.clone(), self.locals.len());
        self.arguments();
        for (plan, node) in plan.children.iter().zip(&node.children) {
            self.visit(plan, node);
        }
        if plan.kind == Kind::Suspend && !self.setting.lowered.is_saved {
            (self.plan, self.node) = (plan, node);
            self.spares();
        }
        self.catch = catch;
        self.locals.truncate(locals);
    }

    /// Validation lets no node through without an argument that it needs.
    fn arguments(&mut self) -> Option<()> {
        let arguments = &self.node.arguments;
        match self.plan.kind {
            Kind::Action => self.action(arguments.operand(FIRST)?),
            Kind::Condition => self.condition(arguments.operand(FIRST)?),
            Kind::Probe | Kind::WaitUntil => self.optional_attempt(FIRST, Fallible::Probe),
            Kind::PollFn => self.optional_attempt(FIRST, Fallible::Poll),
            Kind::Async => self.future(arguments.future(FIRST)?)?,
            Kind::SubTree => self.subtree()?,
            Kind::Switch => self.selection(MAIN, arguments.code(FIRST)?),
            Kind::Control => {
                let node = arguments.value(FIRST)?;
                let value = self.user_control(node);
                self.value_in_role(&node.ty, value);
            }
            Kind::Decorator => {
                let node = arguments.value(FIRST)?;
                let value = self.checked("decorator", node, None);
                self.value_in_role(&node.ty, value);
            }
            Kind::OnError => self.catch = Some(self.handler(arguments.handler(FIRST)?)),
            Kind::Let => self.local(arguments.local(FIRST)?)?,
            _ => {}
        }
        // These mean the same on every kind that has them.
        self.count();
        for name in ["success", "failure"] {
            self.threshold(name);
        }
        self.optional_attempt("while", Fallible::Probe);
        self.optional_attempt("enter", Fallible::Enter);
        for name in [FIRST, "held", "every", "pause"] {
            self.durations(name);
        }
        self.optional_hook("jitter", Role::Jitter);
        for name in ["exit", "on_halted"] {
            self.optional_hook(name, Role::Cleanup);
        }
        self.otherwise();
        for (index, value) in arguments.watched().enumerate() {
            self.watched(index, &value.read);
        }
        Some(())
    }

    fn action(&mut self, work: &Operand) {
        match work {
            Operand::Function(code) => self.attempt(MAIN, Fallible::Action, code),
            Operand::Value(action) => {
                let value = self.checked("action", action, None);
                let stored = self.value_in_role(&action.ty, value);
                self.caller(&stored, action.span);
            }
        }
    }

    fn condition(&mut self, question: &Operand) {
        match question {
            Operand::Function(code) => self.hook(MAIN, Role::Condition, code),
            Operand::Value(condition) => {
                let value = self.checked("condition", condition, None);
                self.value_in_role(&condition.ty, value);
            }
        }
    }

    fn future(&mut self, Future { make, ty }: &Future) -> Option<()> {
        let ((span, runtime), path) =
            (at(make.span()), self.future_paths.get(&self.plan.row)?.value());
        let wrapped = self.wrap(make, Access::Unique);
        let (Wrapped { bindings, function, .. }, (end, _)) = (&wrapped, at(make.end()));
        let written = ty.as_ref().map(|ty| quote_spanned!(end=> ::<_, #ty>));
        let body = quote_spanned!(end=> #bindings #runtime::future #written(__context, #function));
        let scoped = quote_spanned!(span=> __bt::scoped(__for));
        let making =
            wrapped.into_closure(&scoped, &quote_spanned!(span=> __context, ()), &self.lent(body));
        let is_inside = self.is_named() && ty.is_some();
        let keeper = if is_inside {
            quote_spanned!(span=> #runtime::inside(__for, |__own| #runtime::pinned::<#ty, _, _>(#path, &mut __own.futures)))
        } else {
            quote_spanned!(end=> #runtime::beside(__store, #path, &__make))
        };
        let as_it_is = Snippet::new(&trees(quote_spanned!(span=> |_, __output| __output)));
        let on_done = self.node.arguments.code("on_done").unwrap_or(&as_it_is);
        let done = self.giving(Fallible::Done, on_done, Some(&quote_spanned!(span=> __keeper.1)));
        let done = self.attempting(&done, Fallible::Done, on_done.span());
        let mut recipe = quote_spanned!(span=> {
            let __make = #making;
            let __keeper = #keeper;
            __bt::Awaiting(__keeper.0, __make.0, #done)
        });
        if self.is_checkable() && !is_inside {
            recipe = quote!(__bt::Played(#recipe));
        }
        self.keep(MAIN, recipe, Bound::Recipe);
        Some(())
    }

    /// Its size depends on the subtrees in the work, so those are adapted first.
    fn spares(&mut self) -> Option<()> {
        let work = self.plan.children.first().filter(|work| work.below.has_subtrees())?;
        let codes = self.adapted.nodes.get(work.row..work.end_row)?;
        let Some(runtime) = self.host.as_ref().map(|host| &host.runtime) else {
            let tags = codes.iter().filter_map(|code| code.tag.as_ref());
            let room = in_pairs(tags.map(|tag| quote!(__bt::room_for(#tag))).collect());
            self.store(Key::Spares, &room, Bound::Room);
            return Some(());
        };
        let subtrees: Vec<_> = codes.iter().filter_map(|code| code.subtree.as_ref()).collect();
        let housed = housed(0, &subtrees, runtime);
        let item = Item {
            key: Key::Spares,
            ty: quote!(<#housed as #runtime::Housed>::Room),
            value: quote!(__bt::Room::EMPTY),
            place: self.node.span,
            generic: None,
            is_pinned: false,
        };
        self.edit(|code| code.items.push(item));
        Some(())
    }

    /// A `Let` is a `Scope` whose `enter` makes the value, and whose `exit` drops it.
    fn local(&mut self, Local { name, ty, make }: &'a Local) -> Option<()> {
        let ((span, runtime), path) =
            (at(make.span()), self.local_paths.get(&self.plan.row)?.value());
        let (wrapped, store) = (self.wrap(make, Access::Unique), self.locals_store());
        let Wrapped { bindings, function, .. } = &wrapped;
        let body = quote_spanned!(at(make.end()).0=>
            let __value = { #bindings #runtime::apply(__context, #function) };
            #runtime::made(__bt::Tag::<#ty>::NEW, __value).__keep(#path, #store)
        );
        let scoped = quote_spanned!(span=> __bt::scoped(__for));
        let hook =
            wrapped.into_closure(&scoped, &quote_spanned!(span=> __context, ()), &self.lent(body));
        let attempt = self.attempting(&hook, Fallible::Enter, make.span());
        self.attempt_with(MAIN, &attempt, None);
        let release = quote!(__bt::release(#path, #store););
        self.generated(Key::Release, &Output::Dropped, Wrapped::default(), &release);
        self.locals.push((name, self.plan.row));
        Some(())
    }
}
