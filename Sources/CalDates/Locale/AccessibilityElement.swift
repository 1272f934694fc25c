/// What a screen reader says of a cell, an event or a wheel. Dates are in the locale's words, and the rest in English.
public struct AccessibilityElement: Hashable, Sendable {
    /// What an element is, and the state that it is in. They match the traits and roles of every toolkit.
    public enum Trait: Hashable, Sendable {
        /// It can be pressed.
        case button
        /// It can be stepped up and down.
        case adjustable
        case selected, disabled
    }

    /// Its name: "Tuesday 2 September 2014".
    public var label: String
    /// What it holds, to be spoken after the name: "2 events". It may be empty.
    public var value: String
    /// What it is.
    public var traits: Set<Trait>

    /// An element.
    public init(label: String, value: String = "", traits: Set<Trait> = []) {
        self.label = label
        self.value = value
        self.traits = traits
    }
}
