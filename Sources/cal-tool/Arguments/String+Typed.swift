import CalSupport

// What is asked of a word that the user typed.
extension String {
    var isURL: Bool {
        ["http://", "https://", "webcal://", "webcals://"].contains(where: lowercased().hasPrefix)
    }

    /// As a message names it. A URL may hold a secret, so it is not repeated.
    var quotedUnlessURL: String {
        guard !contains("://") else { return "the URL" }
        return quoted
    }

    /// The advice for a mistyped name: the nearest candidate, or else `fallback`.
    func suggestion(from candidates: [String], prefix: String = "", else fallback: String) -> String {
        guard let candidate = nearest(in: candidates) else { return fallback }
        return "did you mean \(prefix)\(candidate)?"
    }
}
