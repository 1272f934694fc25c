import CalEvents
import CalSupport
import Foundation

extension DisplayList {
    /// The drawing as a self-contained SVG document. The same drawing always gives the same bytes.
    public var svg: String {
        var renderer = SVGRenderer()
        replay(into: &renderer)

        let width = size.width.svg
        let height = size.height.svg
        return """
            <?xml version="1.0" encoding="UTF-8"?>
            <svg xmlns="http://www.w3.org/2000/svg" \
            width="\(width)pt" height="\(height)pt" viewBox="0 0 \(width) \(height)" \
            role="img" font-family="Helvetica, Arial, 'Liberation Sans', sans-serif" stroke-linejoin="round">
            <title>\(title.svg)</title>
            \(renderer.body)</svg>

            """
    }
}

/// Writes the elements of an SVG document, one to a line.
///
/// Only numbers, colours and escaped text reach the document, so nothing in an event can become markup.
private struct SVGRenderer: DrawingRenderer {
    private(set) var body = ""
    private var definitionCount = 0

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
        body += line + "\n"
    }

    private mutating func makeID() -> String {
        definitionCount += 1
        return "d\(definitionCount)"
    }
}

extension DrawingPath {
    /// The value of a path's `d` attribute.
    fileprivate var svg: String { elements.map(\.svg).joined() }
}

extension DrawingPath.Element {
    fileprivate var svg: String {
        switch self {
        case .move(let end): "M\(end.svg)"
        case .line(let end): "L\(end.svg)"
        case .quadratic(let end, let control): "Q\(control.svg) \(end.svg)"
        case .cubic(let end, let first, let second): "C\(first.svg) \(second.svg) \(end.svg)"
        case .close: "Z"
        }
    }
}

extension CGPoint {
    fileprivate var svg: String { "\(x.svg) \(y.svg)" }
}

extension CGFloat {
    /// Numbers are held to this, so that an infinite one is written as a number too.
    private static let maxThousandths = 1 << 50

    /// To three decimals, whatever the locale.
    fileprivate var svg: String {
        let thousandths = Int(flooring: Double(self) * 1000 + 0.5, limit: Self.maxThousandths)
        let magnitude = Swift.abs(thousandths)

        var decimals = (magnitude % 1000).padded(to: 3)
        while decimals.last == "0" {
            decimals.removeLast()
        }

        let whole = (thousandths < 0 ? "-" : "") + String(magnitude / 1000)
        return decimals.isEmpty ? whole : whole + "." + decimals
    }
}

extension String {
    /// As the content of an element, in which it stays text.
    fileprivate var svg: String { printable.xmlEscaped }
}
