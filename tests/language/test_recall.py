import pytest

from mse_ref.core.language.gates import judge
from mse_ref.core.language.keys import analyse


def gate(lesson, prompt):
    match = judge(analyse(prompt), analyse(lesson))
    return "nothing shared" if match is None else match.gate


@pytest.mark.parametrize(
    ("lesson", "prompt"),
    [
        ("Write the invoice total with its currency code", "ｉｎｖｏｉｃｅ **TOTALS**"),
        ("Reconciled accounts are locked", "reconcile the account"),
        ("Grant applications list matching funds", "start the grant application"),
        ("给客户的邮件要先写结论", "draft an email to the client"),
        ("Weekly reports open with risks", "写一下周报"),
        ("Quote every field in CSV exports", "convert these json fields to csv"),
        ("Put the gate code on every delivery note", "print the delivery note for the Harris order in Leeds"),
        ("Tenancy inspections need dated photos", "write up the tenancy inspection"),
        ("Name each backup archive after its shelf", "backup archive retention"),
        ("支付回调必须验签", "商户号申请下来了，下单接口也通了，现在就差支付回调还没写，你来弄一下"),
    ],
)
def test_a_lesson_on_the_same_thing_is_recalled(lesson, prompt):
    assert gate(lesson, prompt) is None


@pytest.mark.parametrize(
    ("lesson", "prompt", "refusal"),
    [
        ("Stamp every parcel", "explain black holes", "nothing shared"),
        ("Quote every field in CSV exports", "export the fields as tsv", "format_mismatch"),
        ("Keep JPG thumbnails under a megabyte", "make png thumbnails", "format_mismatch"),
        ("Word版的合同正文用宋体", "合同正文出一份pdf", "format_mismatch"),
        ("Keep JPG thumbnails under a megabyte", "make jpeg thumbnails for the pdf", None),
        ("Give the word count of each essay", "word count of my essay pdf", None),
        ("Export and sort and filter the data", "export sort filter data", "weak_only"),
        ("Export and sort the invoices", "export and sort my playlist", "no_topic_term"),
        ("Scan and upload receipts", "scan and upload my sketch", "no_topic_term"),
        ("Spring beans use constructor injection", "when do i plant beans in spring", "no_topic_term"),
        ("审核并发布商品前检查价格", "审核并发布我的朋友圈", "no_topic_term"),
        ("Power supplies are tested under load", "who supplies power in a democracy", "no_topic_term"),
        ("防火墙规则变更要审批", "厂房的防火墙要砌多厚", "too_thin"),
        ("Stamp every parcel", "weigh the parcel", "single_term"),
        ("合同签字之前先备份", "吃饭之前想想合同", "single_term"),
        ("Export the invoices monthly", "export an invoice", "too_thin"),
        ("Check the invoice total", "invoice total zebra piano glacier violin", "query_coverage"),
        (
            "Check the invoice total, ledger, parcel, shelf, budget, supplier, contract, warehouse, tax and refund",
            "invoice total",
            "lesson_coverage",
        ),
    ],
)
def test_each_gate_refuses_under_its_own_name(lesson, prompt, refusal):
    assert gate(lesson, prompt) == refusal


def test_a_compound_in_the_story_does_not_answer_another_request():
    prompt = "The weekly report went out, the printer jammed and Sam resigned. Book a table at the Thai restaurant."
    assert gate("Weekly reports open with risks", prompt) == "query_coverage"


def test_a_total_is_not_an_amount():
    assert gate("以后发票金额保留两位小数", "invoice total currency") == "single_term"
