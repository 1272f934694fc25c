extension DisplayList {
    /// Something drawn, and what it is for.
    public struct Item: Hashable, Sendable {
        /// What it is for.
        public var role: DrawingRole
        /// What is drawn.
        public var content: Content

        /// An item.
        public init(_ role: DrawingRole, _ content: Content) {
            self.role = role
            self.content = content
        }

        /// The path that is filled, stroked or clipped to.
        public var path: DrawingPath? {
            switch content {
            case .fill(let path, _), .stroke(let path, _, _), .clip(let path, _): path
            case .text: nil
            }
        }

        /// The text, if the item is one.
        public var text: DrawingText? {
            guard case .text(let text) = content else { return nil }
            return text
        }
    }
}
