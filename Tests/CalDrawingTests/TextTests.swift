import CalDrawing
import CalEvents
import Foundation
import Testing

struct TextTests {
    @Test func charactersAreMeasuredFromNarrowToWide() {
        let widths = ["i", "t", "r", "a", "é", "A", "M", "語", "🎉"].map { text($0).estimatedWidth }

        for (narrower, wider) in zip(widths, widths.dropFirst()) {
            #expect(narrower < wider)
        }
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
