/// A line of an event as it is written in a file, unfolded but not unescaped.
public struct EventProperty: Hashable, Codable, Sendable {
    /// A `NAME=value` before the colon.
    public struct Parameter: Hashable, Codable, Sendable {
        /// The name, in upper case.
        public var name: String
        /// The value as written, with any quotes.
        public var value: String

        /// A parameter.
        public init(name: String, value: String) {
            self.name = name
            self.value = value
        }
    }

    /// The name, in upper case.
    public var name: String
    /// The parameters in their order.
    public var parameters: [Parameter]
    /// The value as written. A line break in it is written as `\n`.
    public var value: String

    /// A property.
    public init(name: String, parameters: [Parameter] = [], value: String) {
        self.name = name
        self.parameters = parameters
        self.value = value
    }
}
