import CalSupport
import Foundation

extension DrawingPath {
    /// The value of a path's `d` attribute.
    var svg: String { elements.map(\.svg).joined() }
}

extension DrawingPath.Element {
    fileprivate var svg: String {
        let coordinates = points.map { point in "\(point.x.svg) \(point.y.svg)" }
        return svgCommand + coordinates.joined(separator: " ")
    }

    private var svgCommand: String {
        switch self {
        case .move: "M"
        case .line: "L"
        case .quadratic: "Q"
        case .cubic: "C"
        case .close: "Z"
        }
    }
}

extension CGFloat {
    /// Numbers are held to this, so that an infinite one is written as a number too.
    private static let mostThousandths: Int = 1 << 50

    /// To three decimals, whatever the locale.
    var svg: String {
        let thousandths = Int(flooring: Double(self) * 1000 + 0.5, limit: Self.mostThousandths)
        let magnitude = Swift.abs(thousandths)

        var decimals = (magnitude % 1000).padded(to: 3)
        while decimals.last == "0" {
            decimals.removeLast()
        }

        var text = String(magnitude / 1000)
        if thousandths < 0 {
            text = "-" + text
        }
        if !decimals.isEmpty {
            text += "." + decimals
        }
        return text
    }
}

extension String {
    /// As the content of an element, in which it stays text.
    var svg: String { printable.xmlEscaped }
}
