import CalEvents

/// What other programs keep beside a description or a place, and would show in place of a new one.
enum StaleDetails {
    private static let ofDescription: Set<String> = ["X-ALT-DESC", "STYLED-DESCRIPTION"]
    private static let ofPlace: Set<String> = [
        "GEO", "X-APPLE-STRUCTURED-LOCATION", "X-APPLE-MAPKIT-HANDLE", "X-MICROSOFT-LATITUDE", "X-MICROSOFT-LONGITUDE",
    ]
    /// Outlook has a property for each part of an address.
    private static let prefixOfPlace: String = "X-MICROSOFT-LOCATION"

    /// The parameters that point to another form of a line's value.
    static let parameterNames: [String] = ["ALTREP", "VVENUE"]

    /// `event` without the properties that went with a description or place of `old` which it no longer has.
    ///
    /// Those that were set along with the new text stay.
    static func removed(from event: Event, after old: Event) -> Event {
        let hasNewDescription = event.notes != old.notes
        let hasNewPlace = event.location != old.location

        var cleared = event
        cleared.otherProperties.removeAll { property in
            isOutdated(property.name, hasNewDescription: hasNewDescription, hasNewPlace: hasNewPlace)
                && old.otherProperties.contains(property)
        }
        return cleared
    }

    /// Whether the property `name` goes with something that has changed.
    static func isOutdated(_ name: String, hasNewDescription: Bool, hasNewPlace: Bool) -> Bool {
        let isOfPlace = ofPlace.contains(name) || name.hasPrefix(prefixOfPlace)
        return (hasNewDescription && ofDescription.contains(name)) || (hasNewPlace && isOfPlace)
    }

    /// Whether `child` is the `VLOCATION` (RFC 9073) of the place `name`.
    static func describes(place name: String?, _ child: Component) -> Bool {
        child.name == "VLOCATION" && name != nil && child["NAME"]?.text == name
    }
}
