#include "app/workbench/writing/writer_form.h"

#include "app/workbench/models/models.h"
#include "core/formats/spellings.h"
#include "core/platform/keys.h"
#include "core/services/chat_client.h"

#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QSettings>
#include <QSpinBox>

namespace eagle {
namespace {

std::optional<double> amountIn(const QLineEdit& field) {
    if (field.text().trimmed().isEmpty()) {
        return std::nullopt;
    }
    bool decimalComma = false;
    const double amount = parseNumber(field.text().trimmed(), decimalComma);
    if (amount < 0) {
        throw Error(Text::tr("A price or a cap cannot be below 0."));
    }
    return amount;
}

} // namespace

WriterForm::WriterForm(Models& models)
    : models_(models), form_(new QFormLayout(this)), writer_(new QComboBox),
      address_(new QComboBox), model_(new QLineEdit), key_(new QLineEdit), priceIn_(new QLineEdit),
      priceOut_(new QLineEdit), cap_(new QLineEdit), parallel_(new QSpinBox), pairs_(new QSpinBox),
      prices_(new QWidget) {
    const QSettings settings;
    writer_->addItem(tr("An OpenAI-compatible endpoint"));
    for (const ListedModel& model : models.list()) {
        if (model.ready) {
            writer_->addItem(fill(tr("%1, on this machine"), model.name.section('/', -1)),
                             model.given);
        }
    }
    writer_->setCurrentIndex(std::max(0, writer_->findData(settings.value("writing/local"))));
    writer_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    address_->setEditable(true);
    address_->setInsertPolicy(QComboBox::NoInsert);
    address_->setCompleter(nullptr);
    for (const auto& [name, base] : {std::pair("OpenAI", "https://api.openai.com/v1"),
                                     {"Ollama", "http://127.0.0.1:11434/v1"},
                                     {"llama.cpp", "http://127.0.0.1:8080/v1"},
                                     {"vLLM", "http://127.0.0.1:8000/v1"}}) {
        address_->addItem(base);
        address_->setItemData(address_->count() - 1, name, Qt::ToolTipRole);
    }
    address_->setCurrentText(settings.value("writing/address", address_->itemText(0)).toString());
    model_->setPlaceholderText(tr("As the endpoint names it"));
    key_->setEchoMode(QLineEdit::Password);
    key_->setPlaceholderText(tr("Only if it needs one, and only once"));
    key_->setToolTip(tr("It is kept in the system's keychain and sent to this host alone. OpenAI "
                        "also gets OPENAI_API_KEY."));
    priceIn_->setPlaceholderText(tr("A million in"));
    priceOut_->setPlaceholderText(tr("A million out"));
    prices_->setToolTip(tr("What a million tokens cost, sent and received"));
    cap_->setText(settings.value("writing/cap").toString());
    cap_->setToolTip(tr("No run spends more than this, in the currency of the prices."));
    parallel_->setRange(1, ChatClient::mostParallel);
    parallel_->setValue(settings.value("writing/parallel", WritingRequest().parallel).toInt());
    pairs_->setRange(1, 50);
    pairs_->setValue(settings.value("writing/pairs", WritingRequest().pairs).toInt());

    auto* both = new QHBoxLayout(prices_);
    both->setContentsMargins(0, 0, 0, 0);
    both->addWidget(priceIn_);
    both->addWidget(priceOut_);
    form_->setContentsMargins(0, 0, 0, 0);
    form_->setSpacing(8);
    addRow(tr("Writer"), writer_);
    addRow(tr("Address"), address_);
    addRow(tr("Model"), model_);
    addRow(tr("Key"), key_);
    addRow(tr("Token prices"), prices_);
    addRow(tr("Spend at most"), cap_);
    addRow(tr("Requests at once"), parallel_);
    addRow(tr("Pairs a clip"), pairs_);
    for (const auto& [widget, name] : {std::pair<QObject*, const char*>(address_, "address"),
                                       {model_, "model"},
                                       {key_, "key"},
                                       {priceIn_, "priceIn"},
                                       {priceOut_, "priceOut"}}) {
        widget->setObjectName(name);
    }

    connect(model_, &QLineEdit::textChanged, this, [this] { // Another model has other prices.
        priceIn_->setText(QSettings().value(modelKey("in")).toString());
        priceOut_->setText(QSettings().value(modelKey("out")).toString());
    });
    model_->setText(settings.value("writing/model").toString());
    for (const QLineEdit* field : {model_, priceIn_, priceOut_, cap_, address_->lineEdit()}) {
        connect(field, &QLineEdit::textChanged, this, &WriterForm::changed);
    }
    connect(writer_, &QComboBox::currentIndexChanged, this, &WriterForm::changed);
    connect(pairs_, &QSpinBox::valueChanged, this, &WriterForm::changed);
    connect(this, &WriterForm::changed, this, &WriterForm::showRows);
    showRows();
}

void WriterForm::addRow(const QString& label, QWidget* field) {
    form_->addRow(label, field);
}

bool WriterForm::usesEndpoint() const {
    return writer_->currentIndex() == 0;
}

QString WriterForm::modelKey(const char* field) const {
    return "writing/prices/" + visibleName('m', Id<void>::of(model_->text().trimmed())) + '/' +
           field;
}

void WriterForm::showRows() {
    for (QWidget* row :
         std::initializer_list<QWidget*>{address_, model_, key_, prices_, cap_, parallel_}) {
        form_->setRowVisible(row, usesEndpoint());
    }
    const bool local = Endpoint{QUrl(address_->currentText().trimmed())}.isOnThisMachine();
    cap_->setPlaceholderText(local ? tr("No limit") : tr("A million tokens"));
}

WritingRequest WriterForm::request() const {
    WritingRequest request{.pairs = pairs_->value()};
    if (!usesEndpoint()) {
        const ModelChoice& usual = models_.settings().choice;
        request.local = {.model = writer_->currentData().toString(),
                         .precision = usual.precision,
                         .device = usual.device};
        return request;
    }
    request.endpoint = Endpoint::at(address_->currentText(), model_->text());
    request.parallel = parallel_->value();
    request.costCap = amountIn(*cap_);
    const auto in = amountIn(*priceIn_);
    if (const auto out = amountIn(*priceOut_); in && out) {
        request.prices = {*in, *out};
    }
    return request;
}

QString WriterForm::remember() {
    const std::optional<Endpoint> endpoint = request().endpoint;
    QSettings settings;
    settings.setValue("writing/local", writer_->currentData().toString());
    settings.setValue("writing/pairs", pairs_->value());
    if (!endpoint) {
        return {};
    }
    settings.setValue("writing/address", address_->currentText());
    settings.setValue("writing/model", model_->text());
    settings.setValue("writing/cap", cap_->text());
    settings.setValue("writing/parallel", parallel_->value());
    settings.setValue(modelKey("in"), priceIn_->text());
    settings.setValue(modelKey("out"), priceOut_->text());
    const QString key = checkedKey(key_->text());
    if (key.isEmpty()) {
        return {};
    }
    key_->clear(); // It must not follow a change of the address.
    key_->setPlaceholderText(fill(tr("Kept for %1"), endpoint->url.host()));
    holdKey(endpoint->origin(), key);
    try {
        storeKey(endpoint->origin(), key);
        return {};
    } catch (const Error&) {
        return tr("No keychain takes the key, so it is kept only until this program ends.");
    }
}

bool WriterForm::isSetUp() {
    return QSettings().contains("writing/pairs");
}

} // namespace eagle
