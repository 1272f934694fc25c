import CalEvents
import CalSupport
import Foundation

extension DisplayList {
    /// The drawing as a self-contained SVG document. The same drawing always gives the same bytes.
    public var svg: String {
        var renderer = SVGRenderer()
        replay(into: &renderer)
        let (width, height) = (size.width.svg, size.height.svg)
        return """
            <?xml version="1.0" encoding="UTF-8"?>
            <svg xmlns="http://www.w3.org/2000/svg" width="\(width)pt" height="\(height)pt" viewBox="0 0 \(width) \(height)" \
            role="img" font-family="Helvetica, Arial, 'Liberation Sans', sans-serif" stroke-linejoin="round">
            <title>\(title.svg)</title>
            \(renderer.body)</svg>

            """
    }
}

/// Only numbers, colours and escaped text reach the document, so nothing in an event can become markup.
private struct SVGRenderer: DrawingRenderer {
    private(set) var body: String = ""
    private var definitionCount: Int = 0

    mutating func fill(_ path: DrawingPath, with paint: DisplayList.Paint) {
        switch paint {
        case .color(let color):
            body += "<path d=\"\(path.svg)\" fill=\"\(color)\"/>\n"
        case .gradient(let first, let last, let start, let end):
            let id = makeID()
            body += "<linearGradient id=\"\(id)\" gradientUnits=\"userSpaceOnUse\" "
            body += "x1=\"\(start.x.svg)\" y1=\"\(start.y.svg)\" x2=\"\(end.x.svg)\" y2=\"\(end.y.svg)\">"
            body +=
                "<stop offset=\"0\" stop-color=\"\(first)\"/><stop offset=\"1\" stop-color=\"\(last)\"/></linearGradient>\n"
            body += "<path d=\"\(path.svg)\" fill=\"url(#\(id))\"/>\n"
        }
    }

    mutating func stroke(_ path: DrawingPath, color: CalendarColor, width: CGFloat) {
        body += "<path d=\"\(path.svg)\" fill=\"none\" stroke=\"\(color)\" stroke-width=\"\(width.svg)\"/>\n"
    }

    mutating func draw(_ text: DrawingText) {
        let anchor = [.center: " text-anchor=\"middle\"", .right: " text-anchor=\"end\""][text.anchor] ?? ""
        body += "<text x=\"\(text.position.x.svg)\" y=\"\(text.position.y.svg)\" font-size=\"\(text.size.svg)\" "
        body +=
            "fill=\"\(text.color)\"\(anchor)\(text.isBold ? " font-weight=\"bold\"" : "")>\(text.string.svg)</text>\n"
    }

    mutating func pushClip(_ path: DrawingPath) {
        let id = makeID()
        body += "<clipPath id=\"\(id)\"><path d=\"\(path.svg)\"/></clipPath><g clip-path=\"url(#\(id))\">\n"
    }

    mutating func popClip() {
        body += "</g>\n"
    }

    private mutating func makeID() -> String {
        definitionCount += 1
        return "d\(definitionCount)"
    }
}

extension DrawingPath {
    fileprivate var svg: String {
        elements.map { element in
            let (letter, points): (String, [CGPoint]) =
                switch element {
                case .move(let point): ("M", [point])
                case .line(let point): ("L", [point])
                case .quadratic(let point, let control): ("Q", [control, point])
                case .cubic(let point, let first, let second): ("C", [first, second, point])
                case .close: ("Z", [])
                }
            return letter + points.map { $0.x.svg + " " + $0.y.svg }.joined(separator: " ")
        }.joined()
    }
}

extension CGFloat {
    /// To three decimals, whatever the locale.
    fileprivate var svg: String {
        let thousandths = Int(flooring: Double(self) * 1000 + 0.5, limit: 1 << 50)
        let decimals = String((Swift.abs(thousandths) % 1000).padded(to: 3).reversed().drop { $0 == "0" }.reversed())
        return (thousandths < 0 ? "-" : "") + String(Swift.abs(thousandths) / 1000)
            + (decimals.isEmpty ? "" : "." + decimals)
    }
}

extension String {
    fileprivate var svg: String {
        printable.unicodeScalars.map { ["<": "&lt;", ">": "&gt;", "&": "&amp;"][$0] ?? String($0) }.joined()
    }
}
