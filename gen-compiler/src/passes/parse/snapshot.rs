//! What snapshots need to know of a function as it was written.

use proc_macro2::{Ident, TokenStream};
use quote::quote;
use syn::visit::{self, Visit};
use syn::visit_mut::{self, VisitMut};
use syn::{Block, Error, Expr, FnArg, GenericParam, ItemFn, LitStr, Type, TypeParamBound, WherePredicate};

use super::canonical;
use crate::ir::Unit;
use crate::ir::snapshot::Saving;
use crate::query::point::{self, Point, PointKind};
use crate::syntax;

/// Surveys a generator whose bounds include `Snapshot`, and readies its opened `body` for being restored.
///
/// `written` is the function before any `#[cfg]` is applied. One could renumber its yields, so those are counted.
pub fn prepare(written: TokenStream, body: &mut Block, unit: &Unit) -> syn::Result<Option<Saving>> {
    if !unit.signature.snapshot {
        let message = "`restores` is for a generator that can be saved: add `+ Snapshot` to the return type";
        return unit.options.restores.first().map_or(Ok(None), |declared| Err(Error::new(declared.span(), message)));
    }
    let function: ItemFn = syn::parse2(written.clone())?;
    // In a function of that name, the call may be a recursion, which has to stay as it is written.
    if function.sig.ident != "enumerate" {
        Enumerations { rt: &unit.fixed.rt, locals: Vec::new() }.visit_block_mut(body);
    }
    let (inputs, block, yields) = (&function.sig.inputs, &function.block, unit.yields.len());
    let hash = |text: String| format!("{:016x}", fnv1a(format!("{text} {yields}").as_bytes()));
    Ok(Some(Saving {
        fingerprint: hash(canonical::exact_text(quote!(fn(#inputs) #block))),
        format_1_fingerprint: hash(canonical::text(quote!(fn(#inputs) #block))),
        earlier: unit.options.restores.iter().map(|declared| earlier(declared, yields)).collect::<Result<_, _>>()?,
        is_standalone: syntax::find_ident(written, &|name| name == "Self").is_none() && stands_alone(&function.sig),
    }))
}

/// The fingerprint in `restores = "FINGERPRINT/YIELDS"`.
fn earlier(declared: &LitStr, yields: usize) -> syn::Result<String> {
    let is_hash = |text: &str| text.len() == 16 && text.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'a'..=b'f'));
    let text = declared.value();
    let message = match text.split_once('/').map(|(hash, count)| (hash, count.parse::<usize>())) {
        Some((hash, Ok(count))) if is_hash(hash) && count == yields => return Ok(hash.to_owned()),
        Some((hash, Ok(count))) if is_hash(hash) => format!(
            "the number of yields has changed from {count} to {yields}, so the earlier body's snapshots would resume \
             at the wrong place: undo that change, or remove this `restores`"
        ),
        _ => "`restores` takes a fingerprint and a number of yields, as in \"18f1b3889ebe85ee/1\": paste it from the \
              error that restoring the earlier snapshot gives"
            .to_owned(),
    };
    Err(Error::new(declared.span(), message))
}

/// Lets a stored `.enumerate()` be restored at any index. The runtime goes by the type, and leaves others as they are:
///
/// ```text
/// for x in ITEMS.enumerate() { .. }      for x in Numbering(ITEMS.enumerate()).resumable() { .. }
/// ```
struct Enumerations<'a> {
    rt: &'a Ident,
    /// The names that a `let` has given to such a call.
    locals: Vec<Ident>,
}

impl Enumerations<'_> {
    fn looks_numbered(&self, expr: &Expr) -> bool {
        match syntax::bare(expr) {
            Expr::MethodCall(call) => call.method == "enumerate",
            other => syntax::as_ident(other).is_some_and(|name| self.locals.contains(name)),
        }
    }
}

impl VisitMut for Enumerations<'_> {
    fn visit_local_mut(&mut self, local: &mut syn::Local) {
        visit_mut::visit_local_mut(self, local);
        if let (syn::Pat::Ident(name), Some(init)) = (&local.pat, &local.init) {
            let is_numbered = self.looks_numbered(&init.expr);
            self.locals.retain(|known| *known != name.ident);
            self.locals.extend(is_numbered.then(|| name.ident.clone()));
        }
    }

    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        visit_mut::visit_expr_mut(self, expr);
        let is_delegation = Point::of(expr).is_some_and(|point| point.kind == PointKind::Delegate);
        let stored = match expr {
            Expr::ForLoop(each) if point::block_suspends(&each.body) => Some(&mut *each.expr),
            Expr::Call(call) if is_delegation => call.args.first_mut(),
            _ => None,
        };
        if let Some(stored) = stored
            && self.looks_numbered(stored)
        {
            let (rt, numbered) = (self.rt, syntax::take(syntax::bare_mut(stored)));
            *stored = syntax::template!({ #rt::snapshot::Numbering(__0).resumable() }, numbered);
        }
    }
}

/// 64-bit FNV-1a, which unlike std's hasher is the same in every release.
fn fnv1a(bytes: &[u8]) -> u64 {
    bytes.iter().fold(0xcbf2_9ce4_8422_2325, |hash, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3))
}

/// Whether a nested function could have this signature, be called with no argument to infer from, and give a
/// `'static` value.
fn stands_alone(signature: &syn::Signature) -> bool {
    let generics = &signature.generics;
    let is_static = |bound: &TypeParamBound| matches!(bound, TypeParamBound::Lifetime(name) if name.ident == "static");
    let is_static_in_clause = |name: &syn::Ident| {
        generics.where_clause.iter().flat_map(|clause| &clause.predicates).any(|predicate| {
            matches!(predicate, WherePredicate::Type(syn::PredicateType { bounded_ty: Type::Path(ty), bounds, .. })
                if ty.path.is_ident(name) && bounds.iter().any(is_static))
        })
    };
    let has_static_parameters = generics.params.iter().all(|parameter| match parameter {
        GenericParam::Lifetime(_) => false,
        GenericParam::Type(ty) => ty.bounds.iter().any(is_static) || is_static_in_clause(&ty.ident),
        GenericParam::Const(_) => true,
    });
    let mut outside = Outside { generics, in_argument: false, found: false };
    outside.visit_signature(signature);
    has_static_parameters && !outside.found && !matches!(signature.safety, syn::Safety::Unsafe(_))
}

/// Looks for what a signature takes from its caller or from an enclosing `impl`.
struct Outside<'a> {
    generics: &'a syn::Generics,
    in_argument: bool,
    found: bool,
}

impl Visit<'_> for Outside<'_> {
    fn visit_fn_arg(&mut self, argument: &FnArg) {
        self.found |= matches!(argument, FnArg::Receiver(_));
        self.in_argument = true;
        visit::visit_fn_arg(self, argument);
        self.in_argument = false;
    }

    fn visit_lifetime(&mut self, lifetime: &syn::Lifetime) {
        self.found |= lifetime.ident != "static";
    }

    fn visit_type(&mut self, ty: &Type) {
        self.found |= self.in_argument && matches!(ty, Type::Reference(_) | Type::ImplTrait(_));
        visit::visit_type(self, ty);
    }

    // An `impl`'s parameter looks like any other name, so one letter is taken for one. A wrong guess fails a build.
    fn visit_path(&mut self, path: &syn::Path) {
        let is_own = |name| {
            let generics = self.generics;
            generics
                .type_params()
                .map(|ty| &ty.ident)
                .chain(generics.const_params().map(|n| &n.ident))
                .any(|own| own == name)
        };
        let first = path.segments.first().map(|segment| &segment.ident);
        self.found |= first.is_some_and(|name| matches!(name.to_string().as_bytes(), [b'A'..=b'Z']) && !is_own(name));
        visit::visit_path(self, path);
    }
}
