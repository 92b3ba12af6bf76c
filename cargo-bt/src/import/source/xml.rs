//! Reads XML as leniently as BehaviorTree.CPP does.

use std::fs::File;
use std::io::Read;
use std::mem;
use std::path::Path;
use std::rc::Rc;

use anyhow::{Context as _, Result};
use encoding_rs::Encoding;
use quick_xml::Reader;
use quick_xml::errors::{Error, IllFormedError};
use quick_xml::events::{BytesStart, Event};

use crate::import::report::Place;

const MAX_BYTES: usize = 8 << 20;
/// BehaviorTree.CPP's own limit.
const MAX_DEPTH: usize = 256;
const MAX_ATTRIBUTES: usize = 256;

#[derive(Debug)]
pub struct Element {
    pub place: Place,
    pub tag: String,
    pub attributes: Vec<(String, String)>,
    pub children: Vec<Rc<Element>>,
    pub text: String,
    /// Those between the sibling before it and itself.
    pub comments: Vec<String>,
    /// Those after its last child.
    pub closing_comments: Vec<String>,
}

impl Element {
    pub fn get(&self, attribute: &str) -> Option<&str> {
        self.attributes.iter().find(|(name, _)| name == attribute).map(|(_, value)| value.as_str())
    }

    pub fn tagged<'a>(&'a self, tag: &'a str) -> impl Iterator<Item = &'a Rc<Element>> {
        self.children.iter().filter(move |child| child.tag == tag)
    }

    /// Whether the two differ only in layout and comments.
    pub fn means(&self, other: &Self) -> bool {
        (&self.tag, &self.attributes) == (&other.tag, &other.attributes)
            && self.children.len() == other.children.len()
            && self.children.iter().zip(&other.children).all(|(ours, theirs)| ours.means(theirs))
    }

    fn new(place: Place, tag: String) -> Self {
        Self {
            place,
            tag,
            attributes: Vec::new(),
            children: Vec::new(),
            text: String::new(),
            comments: Vec::new(),
            closing_comments: Vec::new(),
        }
    }
}

/// The file as an element without a tag, whose children are the outermost elements.
pub fn read(path: &Path) -> Result<Element> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes))
        .with_context(|| format!("cannot read {}", path.display()))?;
    let mut place = Place { file: path.into(), line: 1, offset: 0 };
    if bytes.len() > MAX_BYTES {
        return Err(place.error("the file is larger than 8 MiB; split it with `<include>`"));
    }
    let (text, _, is_malformed) = declared_encoding(&bytes).decode(&bytes);
    let text = text.trim_end_matches(|c: char| c == '\0' || c.is_whitespace());
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    if let Some(at) = text.find(|c| c == '\0' || (is_malformed && c == '\u{fffd}')) {
        place.line += text[..at].matches('\n').count();
        return Err(place
            .error("this is not UTF-8, and the file states no other encoding; save it as UTF-8"));
    }
    parse(&text, place)
}

/// Editors keep a declaration that is no longer true, so text that is valid UTF-8 is taken as that.
fn declared_encoding(bytes: &[u8]) -> &'static Encoding {
    let declared = match Reader::from_reader(bytes).read_event() {
        Ok(Event::Decl(declaration)) if std::str::from_utf8(bytes).is_err() => {
            declaration.encoding().and_then(|label| Encoding::for_label(&label.ok()?))
        }
        _ => None,
    };
    declared.map_or(encoding_rs::UTF_8, Encoding::output_encoding)
}

fn parse(text: &str, mut place: Place) -> Result<Element> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    reader.config_mut().allow_dangling_amp = true;
    let mut current = Element::new(place.clone(), String::new());
    let mut parents = Vec::new();
    loop {
        let offset = usize::try_from(reader.buffer_position())?;
        place.line += text.get(place.offset..offset).map_or(0, |s| s.matches('\n').count());
        place.offset = offset;
        let event = match reader.read_event() {
            // BehaviorTree.CPP's parser stops at a stray end tag after the root.
            Err(Error::IllFormed(IllFormedError::UnmatchedEndTag(_)))
                if !current.children.is_empty() =>
            {
                return Ok(current);
            }
            event => event.map_err(|e| place.error(format!("malformed XML: {e}")))?,
        };
        match event {
            Event::Start(_) if parents.len() == MAX_DEPTH => {
                return Err(place.error(format!("elements nest more than {MAX_DEPTH} deep")));
            }
            Event::Start(start) => {
                let mut element = open(&start, &place)?;
                element.comments = mem::take(&mut current.closing_comments);
                parents.push(mem::replace(&mut current, element));
            }
            Event::End(_) => {
                let parent = parents.pop().ok_or_else(|| place.error("this closes no element"))?;
                let element = mem::replace(&mut current, parent);
                current.children.push(Rc::new(element));
            }
            Event::Comment(comment) => current.closing_comments.push(string(&comment)),
            Event::Text(text) => current.text += &string(&text),
            Event::CData(text) => current.text += &string(&text),
            Event::GeneralRef(name) => current.text += &unescape(&format!("&{};", string(&name))),
            Event::Eof if parents.is_empty() => return Ok(current),
            Event::Eof => {
                return Err(current.place.error(format!("`<{}>` is never closed", current.tag)));
            }
            _ => {}
        }
    }
}

fn open(start: &BytesStart<'_>, place: &Place) -> Result<Element> {
    let mut element = Element::new(place.clone(), string(start.name().as_ref()));
    for attribute in start.attributes() {
        let attribute =
            attribute.map_err(|e| place.error(format!("malformed `<{}>`: {e}", element.tag)))?;
        if element.attributes.len() == MAX_ATTRIBUTES {
            return Err(
                place.error(format!("an element takes at most {MAX_ATTRIBUTES} attributes"))
            );
        }
        let value = unescape(&string(&attribute.value));
        element.attributes.push((string(attribute.key.as_ref()), value));
    }
    Ok(element)
}

fn string(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

/// Keeps an `&` that starts no reference, as in a script's raw `&&`.
fn unescape(raw: &str) -> String {
    let mut pieces = raw.split('&');
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let piece = format!("&{piece}");
        text += quick_xml::escape::unescape(&piece).as_deref().unwrap_or(&piece);
    }
    text
}
