import CalEvents
import Foundation

/// Writes the elements of an SVG document, one to a line.
///
/// Only numbers, colours and escaped text reach the document, so nothing in an event can become markup.
struct SVGRenderer: DrawingRenderer {
    private(set) var body: String = ""
    private var definitionCount: Int = 0

    mutating func fill(_ path: DrawingPath, with paint: DisplayList.Paint) {
        switch paint {
        case .color(let color):
            writeLine(#"<path d="\#(path.svg)" fill="\#(color)"/>"#)
        case .gradient(let first, let last, let start, let end):
            let id = makeID()
            writeLine(
                """
                <linearGradient id="\(id)" gradientUnits="userSpaceOnUse" \
                x1="\(start.x.svg)" y1="\(start.y.svg)" x2="\(end.x.svg)" y2="\(end.y.svg)">\
                <stop offset="0" stop-color="\(first)"/>\
                <stop offset="1" stop-color="\(last)"/>\
                </linearGradient>
                """)
            writeLine(#"<path d="\#(path.svg)" fill="url(#\#(id))"/>"#)
        }
    }

    mutating func stroke(_ path: DrawingPath, color: CalendarColor, width: CGFloat) {
        writeLine(#"<path d="\#(path.svg)" fill="none" stroke="\#(color)" stroke-width="\#(width.svg)"/>"#)
    }

    mutating func draw(_ text: DrawingText) {
        var attributes = #"x="\#(text.position.x.svg)" y="\#(text.position.y.svg)""#
        attributes += #" font-size="\#(text.size.svg)" fill="\#(text.color)""#

        switch text.anchor {
        case .left: break
        case .center: attributes += #" text-anchor="middle""#
        case .right: attributes += #" text-anchor="end""#
        }
        if text.isBold {
            attributes += #" font-weight="bold""#
        }

        writeLine("<text \(attributes)>\(text.string.svg)</text>")
    }

    mutating func pushClip(_ path: DrawingPath) {
        let id = makeID()
        writeLine(#"<clipPath id="\#(id)"><path d="\#(path.svg)"/></clipPath><g clip-path="url(#\#(id))">"#)
    }

    mutating func popClip() {
        writeLine("</g>")
    }

    private mutating func writeLine(_ line: String) {
        body += line
        body += "\n"
    }

    private mutating func makeID() -> String {
        definitionCount += 1
        return "d\(definitionCount)"
    }
}
