#include "model/ufo/switches.h"

static void settle_node(ConstantScope scope, SyntaxNode *node) {
    while (node->kind == NODE_IF) {
        SyntaxNode chosen =
            *node->operands.items[constant_is_true(scope, node->operands.items[1]) ? 0 : 2];
        chosen.keyword = node->keyword;
        chosen.inverse = node->inverse;
        *node = chosen;
    }
    FOR_EACH (operand, node->operands)
        settle_node(scope, *operand);
}

static void settle(ConstantScope *scope, Statements statements, UfoStatements *settled) {
    FOR_EACH (statement, statements) {
        if (statement->is_branch) {
            settle(scope,
                   constant_is_true(*scope, statement->value) ? statement->if_true
                                                              : statement->if_false,
                   settled);
            continue;
        }
        const SyntaxNode *target = statement->target;
        settle_node(*scope, statement->value);
        APPEND(scope->arena, *settled, (UfoStatement){target, statement->value, scope->names});
        if (target && target->kind == NODE_NAME && constant_is_plain(*scope, statement->value)) {
            const NamedConstant named = {target->text, constant_evaluate(*scope, statement->value),
                                         scope->names};
            scope->names = COPY(scope->arena, &named, 1);
        }
    }
}

UfoStatements ufo_settle(ConstantScope *scope, Statements statements) {
    UfoStatements settled = {0};
    settle(scope, statements, &settled);
    return settled;
}
