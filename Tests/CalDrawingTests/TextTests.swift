import CalEvents
import Foundation
import Testing

@testable import CalDrawing

struct TextTests {
    @Test func charactersAreMeasuredFromNarrowToWide() {
        let widths = ["i", "t", "r", "a", "A", "M", "語", "🎉"].map { text($0).estimatedWidth }

        for (narrower, wider) in zip(widths, widths.dropFirst()) {
            #expect(narrower < wider)
        }
    }

    /// The widths are the sums of the advances in DejaVu Sans at 10 points.
    @Test(arguments: ["09:30": 28.8, "Team meeting": 72.7, "Zürich": 31.9, "Совещание": 59.8])
    func theEstimateCoversTheWiderFont(string: String, width: Double) {
        #expect((width...width * 1.04).contains(text(string).estimatedWidth))
    }

    @Test func boldTextIsWider() {
        var bold = text("Lunch")
        bold.isBold = true

        #expect(bold.estimatedWidth > text("Lunch").estimatedWidth)
    }

    @Test func onlyTextThatIsTooWideIsCut() {
        #expect(text("Lunch").fitted(toWidth: 100).string == "Lunch")

        let cut = text(String(repeating: "語", count: 5000)).fitted(toWidth: 45)
        #expect(cut.string == "語語語…")
        #expect(cut.estimatedWidth <= 45)
    }

    private func text(_ string: String) -> DrawingText {
        DrawingText(string, at: .zero, size: 10, color: CalendarColor(hex: 0))
    }
}
