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
