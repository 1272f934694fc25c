import CalDates
import CalEvents

/// Gives meaning to the times of a component.
struct ZoneScope: Sendable {
    /// Where floating times are.
    let floating: ZoneReference
    let resolve: @Sendable (String) -> Zone?
}

extension ZoneScope {
    /// The scope in which a component was once read, with more zones that go by their own names.
    init(_ usage: ZoneUsage, adding zones: [Zone] = []) {
        self.init(floating: usage.floating.first ?? .viewer) { name in
            if let added = zones.first(where: { $0.identifier == name }) {
                return added
            }
            return usage.named.first { $0.name == name }?.zone
        }
    }
}
