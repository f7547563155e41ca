#include "core/formats/registry.h"
#include "tests/support/test.h"

using namespace eagle;
using namespace eagle::test;

class RecipesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aRecipeIsReadAsPeopleTypeIt_data() {
        QTest::addColumn<QString>("text");
        QTest::newRow("numbered") << "Tea\n1. Boil 1.5 cups of water.\n2) Add a 1/2-inch bag.\n";
        QTest::newRow("wrapped") << "Tea\n\nIngredients\n1 bag\n\nSteps\n1. Boil\n1.5 cups of "
                                    "water.\n2. Add a 1/2-\ninch bag.\n\nEnjoy!\n";
        QTest::newRow("markdown")
            << "# Tea\n## Tools\n- pot\n## **Method:**\n- Boil 1.5 cups\n  of "
               "water.\n* [ ] Add a 1/2-inch bag.\n## Notes\n- Hot.\n";
        QTest::newRow("step words")
            << "Recipe: Tea\r\nStep 1\r\nBoil 1.5 cups of water.\r\n\r\nSTEP "
               "2: Add a 1/2-inch bag.\r\n";
        QTest::newRow("numbered ingredients")
            << "Tea recipe\nIngredients:\n1. water\n2. bag\n\n1.Boil 1.5 cups of water.\n2 - Add a "
               "1/2-inch bag.\n";
        QTest::newRow("bullets only") << "Tea\nIngredients\n• water\n• bag\n\n• Boil 1.5 cups of "
                                         "water.\n• Add a 1/2-inch bag.\n";
        QTest::newRow("no title, no marks")
            << "Directions\nBoil 1.5 cups\nof water.\nTo finish:\nAdd a 1/2-inch bag.\n";
    }

    void aRecipeIsReadAsPeopleTypeIt() {
        QFETCH(QString, text);
        const Scratch scratch;
        const QString path = scratch.write("recipe_Tea.txt", text.toUtf8());
        const Recipes recipes = readLabelFile(path, recognise(path)).recipes;
        QCOMPARE(recipes.begin()->first, "Tea");
        QCOMPARE(recipes.begin()->second,
                 (QStringList{"Boil 1.5 cups of water.", "Add a 1/2-inch bag."}));
    }

    void otherTextIsNoRecipe() {
        const Scratch scratch;
        for (const QString& path :
             {scratch.write("notes.txt", "Filmed on Monday.\nThe light was poor.\n"),
              scratch.write("README.md", "# Data\n1. Download it.\n2. Unpack it.\n")}) {
            VERIFY_CONTAINS(errorOf([&] { recognise(path); }), "no kind of file");
        }
        VERIFY_CONTAINS(errorOf([&] { readLabelFile(scratch.write("r.txt", "Tea\n"), "recipe"); }),
                        "no steps");
    }

    void aTaskFindsOneRecipeOrNone() {
        const Recipes recipes{{"Pour-over Coffee", {}},
                              {"Mug Cakes", {}},
                              {"Pan Cake", {}},
                              {"Fried Tomatoes", {}},
                              {"Berry Pie", {}}};
        const auto titleFor = [&](const QString& task) {
            const auto* recipe = recipeFor(task, recipes);
            return recipe ? recipe->first : QString();
        };
        QCOMPARE(titleFor("mug_cake"), "Mug Cakes");
        QCOMPARE(titleFor("FRIED TOMATO"), "Fried Tomatoes");
        QCOMPARE(titleFor("berries pies"), "Berry Pie");
        QCOMPARE(titleFor("Coffee"), "Pour-over Coffee");
        QCOMPARE(titleFor("cake") + titleFor("Iced Coffee") + titleFor(""), "");
    }
};

EAGLE_TEST(RecipesTest)
#include "recipes_test.moc"
