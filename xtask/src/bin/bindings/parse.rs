//! Reading bindgen's output into [`Items`]. Whatever would not be portable is an error.

use std::collections::HashMap;

use anyhow::{Context, Result, bail};
use syn::{Attribute, Expr, Field, FnArg, ForeignItem, GenericArgument, Ident, ImplItem, Item};
use syn::{Lit, Pat, PathArguments, ReturnType, Type, UnOp, UseTree};

use crate::model::{Constant, Enum, Function, Items, Record, Typed};

/// Runs bindgen and reads what it declares.
pub fn items(bindgen: bindgen::Builder) -> Result<Items> {
    let file = syn::parse_file(&bindgen.generate()?.to_string())?;
    let mut parser = Parser::default();
    for (tag, name) in file.items.iter().filter_map(enum_typedef) {
        let is_tag = |item: &Item| matches!(item, Item::Struct(newtype) if newtype.ident == *tag);
        if file.items.iter().any(is_tag) {
            parser.typedefs.entry(tag.to_string()).or_insert_with(|| name.to_string());
        }
    }
    let mut items = Items::default();
    for item in &file.items {
        parser.item(item, &mut items)?;
    }
    Ok(items)
}

/// Bindgen writes an enum's typedef as `pub use self::tag as name`.
fn enum_typedef(item: &Item) -> Option<(&Ident, &Ident)> {
    if let Item::Use(item) = item
        && let UseTree::Path(path) = &item.tree
        && let UseTree::Rename(rename) = &*path.tree
    {
        return Some((&rename.ident, &rename.rename));
    }
    None
}

#[derive(Default)]
struct Parser {
    /// Enums go by their documented names: `CUresult`, not `cudaError_enum`.
    typedefs: HashMap<String, String>,
}

impl Parser {
    fn item(&self, item: &Item, items: &mut Items) -> Result<()> {
        match item {
            Item::Type(alias) => items.aliases.push(self.typed(&alias.ident, &alias.ty)?),
            Item::Use(_) => {
                let (tag, name) = enum_typedef(item).context("unexpected import")?;
                let (name, ty) = (name.to_string(), self.name(tag));
                items.aliases.extend((name != ty).then_some(Typed { name, ty }));
            }
            Item::Const(constant) => {
                let Typed { name, ty } = self.typed(&constant.ident, &constant.ty)?;
                let value = integer(&constant.expr).context(name.clone())?;
                items.constants.push(Constant { name, ty, value, is_pointer: false });
            }
            // An enum's constants come just before its newtype.
            Item::Impl(block) => {
                let values = block.items.iter().map(|item| match item {
                    ImplItem::Const(value) => Ok((value.ident.to_string(), integer(&value.expr)?)),
                    _ => bail!("bit fields and methods are not supported"),
                });
                let (name, values) = (self.ty(&block.self_ty)?, values.collect::<Result<Vec<_>>>()?);
                match items.enums.last_mut() {
                    Some(last) if last.name == name => last.values.extend(values),
                    _ => items.enums.push(Enum { name, integer: String::new(), values }),
                }
            }
            Item::Struct(item) => match item.fields.iter().next() {
                Some(Field { ident: None, ty, .. }) => {
                    let last = items.enums.last_mut().context("a newtype with no constants")?;
                    last.integer = self.ty(ty)?;
                }
                Some(Field { ident: Some(name), .. }) if name == "_unused" => {
                    items.opaque.push(item.ident.to_string());
                }
                _ => items.records.push(self.record("struct", &item.ident, &item.attrs, &item.fields)?),
            },
            Item::Union(item) => {
                items.records.push(self.record("union", &item.ident, &item.attrs, &item.fields.named)?);
            }
            Item::ForeignMod(block) => {
                for function in &block.items {
                    items.functions.push(self.function(function)?);
                }
            }
            _ => bail!("unexpected kind of item"),
        }
        Ok(())
    }

    fn record<'a>(
        &self,
        keyword: &'static str,
        name: &Ident,
        attributes: &[Attribute],
        fields: impl IntoIterator<Item = &'a Field>,
    ) -> Result<Record> {
        let repr = attributes.iter().filter(|attribute| attribute.path().is_ident("repr"));
        let repr = repr.map(|repr| Ok(repr.meta.require_list()?.tokens.to_string()));
        let fields = fields
            .into_iter()
            .map(|field| self.typed(field.ident.as_ref().context("unnamed field")?, &field.ty));
        Ok(Record {
            keyword,
            name: name.to_string(),
            repr: repr.collect::<Result<Vec<_>>>()?.join(", "),
            fields: fields.collect::<Result<_>>()?,
        })
    }

    fn function(&self, item: &ForeignItem) -> Result<Function> {
        let ForeignItem::Fn(function) = item else { bail!("only functions can go in a table") };
        let parameters = function.sig.inputs.iter().map(|input| {
            if let FnArg::Typed(input) = input
                && let Pat::Ident(name) = &*input.pat
            {
                return self.typed(&name.ident, &input.ty);
            }
            bail!("unnamed parameter")
        });
        Ok(Function {
            name: function.sig.ident.to_string(),
            parameters: parameters.collect::<Result<_>>()?,
            output: self.output(&function.sig.output)?.unwrap_or_else(|| "()".into()),
        })
    }

    fn typed(&self, name: &Ident, ty: &Type) -> Result<Typed> {
        Ok(Typed { name: name.to_string(), ty: self.ty(ty).context(name.to_string())? })
    }

    fn name(&self, name: &Ident) -> String {
        let name = name.to_string();
        self.typedefs.get(&name).cloned().unwrap_or(name)
    }

    fn output(&self, output: &ReturnType) -> Result<Option<String>> {
        match output {
            ReturnType::Default => Ok(None),
            ReturnType::Type(_, ty) => self.ty(ty).map(Some),
        }
    }

    fn ty(&self, ty: &Type) -> Result<String> {
        Ok(match ty {
            Type::Ptr(pointer) => {
                let access = if pointer.mutability.is_some() { "mut" } else { "const" };
                format!("*{access} {}", self.ty(&pointer.elem)?)
            }
            Type::Array(array) => format!("[{}; {}]", self.ty(&array.elem)?, integer(&array.len)?),
            // Callbacks are `__stdcall` on Windows, which the headers do not show on Linux.
            Type::BareFn(callback) => {
                let inputs = callback.inputs.iter().map(|input| self.ty(&input.ty));
                let inputs = inputs.collect::<Result<Vec<_>>>()?.join(", ");
                let output = self.output(&callback.output)?.map(|ty| format!(" -> {ty}"));
                format!("unsafe extern \"system\" fn({inputs}){}", output.unwrap_or_default())
            }
            Type::Path(path) => {
                let last = path.path.segments.last().context("empty path")?;
                let name = self.name(&last.ident);
                if let PathArguments::AngleBracketed(generics) = &last.arguments
                    && let Some(GenericArgument::Type(inner)) = generics.args.first()
                {
                    format!("{name}<{}>", self.ty(inner)?)
                } else if name == "c_long" || name == "c_ulong" {
                    bail!("`long` has another width on Windows")
                } else {
                    name
                }
            }
            _ => bail!("unexpected kind of type"),
        })
    }
}

/// The value of `1`, `-1` or `Newtype(1)`.
fn integer(expression: &Expr) -> Result<i128> {
    match expression {
        Expr::Lit(syn::ExprLit { lit: Lit::Int(digits), .. }) => Ok(digits.base10_parse()?),
        Expr::Unary(unary) if matches!(unary.op, UnOp::Neg(_)) => Ok(-integer(&unary.expr)?),
        Expr::Call(call) => integer(call.args.first().context("empty newtype")?),
        _ => bail!("not an integer"),
    }
}
