import CalSupport

extension EventError {
    package static func noSuchEvent(_ name: String) -> EventError {
        EventError(.noSuchEvent, "no event has the ID or UID \(name.quoted); listings and searches show IDs")
    }
}
