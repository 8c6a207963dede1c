//! SVG. The `layout` crate places the shapes. They are drawn here, so that the report can style and choose them.

use layout::core::base::Orientation;
use layout::core::format::{ClipHandle, RenderBackend};
use layout::core::geometry::Point;
use layout::core::style::StyleAttr;
use layout::std_shapes::shapes::{Arrow, Element, ShapeKind};
use layout::topo::layout::VisualGraph;
use maud::{Markup, html};
use unicode_width::UnicodeWidthStr;

use super::diagram::{Diagram, Edge};
use crate::machine::Machine;
use crate::problem::Problem;

const FONT_SIZE: f64 = 12.0;
/// The width of a column of monospaced text.
const COLUMN: f64 = 0.61 * FONT_SIZE;
const LINE_HEIGHT: f64 = 1.4 * FONT_SIZE;
const MARGIN: f64 = 12.0;
const TITLE_HEIGHT: f64 = 32.0;
/// Limits on how many states the edges pass in all. The time that a layout takes grows steeply with that number,
/// and more steeply if it untangles the edges.
const MAX_DETOURS_TO_UNTANGLE: usize = 100;
const MAX_DETOURS: usize = 1200;

/// One picture, with the generators one below another.
pub fn render(machines: &[Machine], problems: &mut Vec<Problem>) -> String {
    let (mut width, mut height) = (0.0_f64, 0.0);
    let mut parts = Vec::new();
    for machine in machines {
        let Ok(drawing) = Drawing::of(machine).map_err(|problem| problems.push(problem)) else { continue };
        let title = machine.title();
        parts.push(html! {
            g transform={ "translate(0 " (height) ")" } {
                text x=(MARGIN) y=(2.0 * MARGIN) font-weight="bold" { (title) }
                g transform={ "translate(0 " (TITLE_HEIGHT) ")" } { (drawing.svg()) }
            }
        });
        width = width.max(drawing.size().x).max(text_width(&title) + 2.0 * MARGIN);
        height += TITLE_HEIGHT + drawing.size().y;
    }
    let picture = html! {
        svg xmlns="http://www.w3.org/2000/svg" width=(width.ceil()) height=(height) font-family="monospace"
            font-size=(FONT_SIZE) {
            rect width="100%" height="100%" fill="white" {}
            @for part in parts { (part) }
        }
    };
    picture.into_string() + "\n"
}

fn text_width(text: &str) -> f64 {
    text.width() as f64 * COLUMN
}

/// The shapes of one diagram, and the corners of the box around them.
pub struct Drawing {
    shapes: Vec<Markup>,
    /// Drawn last, so that no arrow hides them.
    texts: Vec<Markup>,
    edges: Vec<Edge>,
    /// The place that the layout left for each edge's label.
    label_rooms: Vec<Point>,
    min: Point,
    max: Point,
}

impl Drawing {
    pub fn of(machine: &Machine) -> Result<Self, Problem> {
        let Diagram { nodes, edges } = Diagram::of(machine);
        let detours: usize = edges.iter().map(|edge| edge.from.abs_diff(edge.to).saturating_sub(1)).sum();
        if detours > MAX_DETOURS {
            let message = format!("{} transitions are too many to draw: use `graph --format dot`", edges.len());
            return Err(Problem::at(&machine.source.path, machine.states()[0].span, message));
        }
        // The layout takes a character to be as wide as its font is high.
        let look = StyleAttr { font_size: COLUMN.ceil() as usize, ..StyleAttr::simple() };
        let mut graph = VisualGraph::new(Orientation::TopToBottom);
        let mut handles = Vec::new();
        for (number, node) in nodes.iter().enumerate() {
            let widest = node.label.iter().map(|line| text_width(line)).fold(0.0, f64::max);
            let size = Point::new(widest + 2.0 * MARGIN, FONT_SIZE + node.label.len() as f64 * LINE_HEIGHT);
            let shape = ShapeKind::Box(node.label.join("\n"));
            let mut element = Element::create(shape, look.clone(), Orientation::LeftToRight, size);
            element.properties = (!node.is_done).then(|| number.to_string());
            handles.push(graph.add_node(element));
        }
        for (index, edge) in edges.iter().enumerate() {
            // The layout is given the edge's index in place of its label, padded to as many columns.
            let room = edge.label.as_ref().map(|label| format!("{index:0$}", label.width())).unwrap_or_default();
            let arrow = Arrow { look: look.clone(), properties: Some(index.to_string()), ..Arrow::simple(&room) };
            graph.add_edge(arrow, handles[edge.from], handles[edge.to]);
        }
        let (min, max) = (Point::splat(f64::INFINITY), Point::splat(f64::NEG_INFINITY));
        let label_rooms = vec![Point::zero(); edges.len()];
        let mut drawing = Self { shapes: Vec::new(), texts: Vec::new(), edges, label_rooms, min, max };
        graph.do_it(false, detours > MAX_DETOURS_TO_UNTANGLE, false, &mut drawing);
        Ok(drawing)
    }

    fn size(&self) -> Point {
        let size = self.max.sub(self.min).add(Point::splat(2.0 * MARGIN));
        Point::new(size.x.ceil(), size.y.ceil())
    }

    pub fn svg(&self) -> Markup {
        let size = self.size();
        let view = format!("{} {} {}", pair(self.min.sub(Point::splat(MARGIN))), size.x, size.y);
        html! {
            svg width=(size.x) height=(size.y) viewBox=(view) font-family="monospace" font-size=(FONT_SIZE) {
                g fill="none" stroke="#57606a" stroke-width="1.3" { @for shape in &self.shapes { (shape) } }
                g text-anchor="middle" pointer-events="none" stroke="white" stroke-width="3" paint-order="stroke" {
                    @for text in &self.texts { (text) }
                }
            }
        }
    }

    fn write(&mut self, center: Point, text: &str) {
        let half = Point::new(text_width(text) / 2.0, FONT_SIZE / 2.0);
        self.cover(center.sub(half));
        self.cover(center.add(half));
        self.texts.push(html! { text x=(center.x.round()) y=((center.y + FONT_SIZE / 3.0).round()) { (text) } });
    }

    /// Writes an edge's label against the point of its path that is level with the room for it.
    fn write_label(&mut self, edge: usize, path: &[(Point, Point)]) {
        let (room, Some(label)) = (self.label_rooms[edge], self.edges[edge].label.clone()) else { return };
        let points = path.iter().map(|&(_, point)| point);
        let beside = points.min_by_key(|point| (point.y - room.y).abs() as u32).unwrap_or(room);
        let offset = (text_width(&label) / 2.0 + COLUMN).copysign(room.x - beside.x);
        self.write(Point::new(beside.x + offset, room.y), &label);
    }

    fn cover(&mut self, point: Point) {
        self.min = Point::new(self.min.x.min(point.x), self.min.y.min(point.y));
        self.max = Point::new(self.max.x.max(point.x), self.max.y.max(point.y));
    }
}

fn pair(point: Point) -> String {
    format!("{:.0} {:.0}", point.x, point.y)
}

impl RenderBackend for Drawing {
    fn draw_rect(&mut self, corner: Point, size: Point, _: &StyleAttr, state: Option<String>, _: Option<ClipHandle>) {
        self.cover(corner);
        self.cover(corner.add(size));
        let (radius, stroke) = if state.is_some() { (6.0, None) } else { (size.y / 2.0, Some(3)) };
        self.shapes.push(html! {
            rect x=(corner.x.round()) y=(corner.y.round()) width=(size.x.round()) height=(size.y.round()) rx=(radius)
                fill="#f6f8fa" stroke-width=[stroke] data-state=[state] {}
        });
    }

    fn draw_text(&mut self, center: Point, text: &str, _: &StyleAttr) {
        if let Ok(edge) = text.trim().parse::<usize>() {
            return self.label_rooms[edge] = center;
        }
        let top = center.y - (text.lines().count() as f64 - 1.0) * LINE_HEIGHT / 2.0;
        for (index, line) in text.lines().enumerate() {
            self.write(Point::new(center.x, top + index as f64 * LINE_HEIGHT), line);
        }
    }

    /// `path` is the start and its control point, and then each later point after its control point.
    fn draw_arrow(
        &mut self,
        path: &[(Point, Point)],
        _: bool,
        (has_first_head, has_last_head): (bool, bool),
        _: &StyleAttr,
        edge: Option<String>,
        _: &str,
    ) {
        let (Some(Ok(edge)), [(start, leaving), later @ ..]) = (edge.map(|edge| edge.parse()), path) else { return };
        self.write_label(edge, later);
        let mut curve = format!("M{} C{}", pair(*start), pair(*leaving));
        for (index, &(control, point)) in later.iter().enumerate() {
            self.cover(control);
            self.cover(point);
            curve += &format!("{}{} {}", if index == 0 { " " } else { " S" }, pair(control), pair(point));
        }
        let first_head = has_first_head.then(|| arrowhead(*leaving, *start));
        let last_head = later.last().filter(|_| has_last_head).map(|&(control, end)| arrowhead(control, end));
        let heads: String = first_head.into_iter().chain(last_head).collect();
        self.shapes.push(html! { path d={ (curve) (heads) } data-states=(self.edges[edge].from) {} });
    }

    fn draw_line(&mut self, _: Point, _: Point, _: &StyleAttr, _: Option<String>) {
        unreachable!("a diagram has only boxes and arrows");
    }

    fn draw_circle(&mut self, _: Point, _: Point, _: &StyleAttr, _: Option<String>) {
        unreachable!("a diagram has only boxes and arrows");
    }

    fn create_clip(&mut self, _: Point, _: Point, _: usize) -> ClipHandle {
        unreachable!("a diagram has only boxes and arrows");
    }
}

/// The path of two strokes that meet at `tip`. A `marker` would need an id that is unique in the report's page.
fn arrowhead(from: Point, tip: Point) -> String {
    let back = from.sub(tip);
    let back = back.scale(9.0 / back.length().max(f64::EPSILON));
    format!(" M{} L{} L{}", pair(tip.add(back.rotate(0.45))), pair(tip), pair(tip.add(back.rotate(-0.45))))
}
