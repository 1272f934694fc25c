import CalDrawing
import Foundation

extension DisplayList {
    func count(of role: DrawingRole) -> Int {
        items(withRole: role).count
    }

    func texts(of role: DrawingRole) -> [DrawingText] {
        items(withRole: role).compactMap(\.text)
    }

    func strings(of role: DrawingRole) -> [String] {
        texts(of: role).map(\.string)
    }

    func bounds(of role: DrawingRole) -> [CGRect] {
        items(withRole: role).compactMap(\.path?.bounds)
    }
}

extension DisplayList.Item {
    var path: DrawingPath? {
        switch content {
        case .fill(let path, _), .stroke(let path, _, _), .clip(let path, _): path
        case .text: nil
        }
    }

    var text: DrawingText? {
        if case .text(let text) = content { text } else { nil }
    }
}

extension DrawingPath {
    /// Of the elements' ends. The only curves in sheets and charts are quarter circles, which stay within those.
    var bounds: CGRect? {
        let ends = elements.compactMap { element -> CGPoint? in
            switch element {
            case .move(let end), .line(let end), .quadratic(let end, _), .cubic(let end, _, _): end
            case .close: nil
            }
        }

        guard let left = ends.map(\.x).min(), let right = ends.map(\.x).max() else { return nil }
        guard let top = ends.map(\.y).min(), let bottom = ends.map(\.y).max() else { return nil }
        return CGRect(x: left, y: top, width: right - left, height: bottom - top)
    }
}
